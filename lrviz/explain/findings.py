"""Everything that there is to say about an experiment."""

from functools import lru_cache

from lrviz.experiment.experiment import Experiment
from lrviz.explain.data_findings import data_findings
from lrviz.explain.finding import Finding
from lrviz.explain.run_findings import run_findings


@lru_cache(maxsize=2)
def findings_of(experiment: Experiment) -> tuple[Finding, ...]:
    return (*run_findings(experiment), *data_findings(experiment))
