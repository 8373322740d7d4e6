"""The built-in samples, each with settings of its own."""

from functools import cache

import msgspec

from lrviz.paths import ASSETS
from lrviz.scene import Data, Scene, Settings
from lrviz.tables.reading import read_table


class Sample(msgspec.Struct, frozen=True):
    file: str
    title: str
    teaches: str
    units: str
    credit: str
    licence: str
    settings: Settings

    def scene(self) -> Scene:
        return Scene(Data(read_table(ASSETS / "samples" / self.file)), self.settings)

    @property
    def about(self) -> str:
        return f"{self.teaches}\nUnits: {self.units}\nCredit: {self.credit}\nLicence: {self.licence}"


@cache
def samples() -> list[Sample]:
    """The first is what the window opens on."""
    catalogue = (ASSETS / "samples" / "samples.toml").read_bytes()
    return msgspec.toml.decode(catalogue, type=dict[str, list[Sample]])["sample"]


def sample_named(file: str) -> Sample | None:
    return next((sample for sample in samples() if sample.file == file), None)
