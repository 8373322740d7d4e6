"""When each step plays. It is the same in every run, so a good α visibly finishes sooner.

Step 1 comes after 0.7 s, step 10 after 4 s, step 100 after 9 s, step 10⁹ after 22 s and step 10¹⁵ after 24.5 s.
"""

import math

HORIZON_SECONDS = 29.0
SLOW_STEPS = 6.0


def seconds_at(step: float) -> float:
    growth = math.log1p(step / SLOW_STEPS)
    return HORIZON_SECONDS * growth / (growth + SLOW_STEPS)


def step_at(seconds: float) -> float:
    seconds = min(seconds, HORIZON_SECONDS - 1)
    return SLOW_STEPS * math.expm1(SLOW_STEPS * seconds / (HORIZON_SECONDS - seconds))
