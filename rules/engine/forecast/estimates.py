"""What a sample says of the truth, with a 95% confidence interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def chance(times: int, out_of: int) -> Estimate:
    """Wilson's interval, which does not claim that what never happened cannot."""
    middle = (times + Z**2 / 2) / (out_of + Z**2)
    reach = Z * sqrt(times * (out_of - times) / out_of + Z**2 / 4) / (out_of + Z**2)
    return Estimate(times / out_of, middle - reach if times else 0, middle + reach if times < out_of else 1)


def average(sample: Sequence[int]) -> Estimate | None:
    """Nothing, for a sample too small to show its spread."""
    if len(sample) < 2:
        return None
    mean, reach = fmean(sample), Z * stdev(sample) / sqrt(len(sample))
    return Estimate(mean, max(0, mean - reach), mean + reach)
