"""Means and shares, with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

FEWEST_FOR_AN_INTERVAL = 5
_Z = NormalDist().inv_cdf(0.975)


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float
    campaigns: int

    def differs_from(self, other: "Estimate") -> bool:
        """Tells whether the two differ by more than chance would give 1 time in 20."""
        if min(self.campaigns, other.campaigns) < FEWEST_FOR_AN_INTERVAL:
            return False
        margin = sqrt((self.high - self.low) ** 2 + (other.high - other.low) ** 2) / 2
        return abs(self.value - other.value) > margin


def mean_of(samples: Sequence[float]) -> Estimate | None:
    if not samples:
        return None
    n = len(samples)
    mean = fmean(samples)
    margin = _students_t(n - 1) * stdev(samples) / sqrt(n) if n >= FEWEST_FOR_AN_INTERVAL else 0
    return Estimate(round(mean, 4), round(max(0, mean - margin), 4), round(mean + margin, 4), n)


def share_of(samples: Sequence[float]) -> Estimate | None:
    return wilson_interval(samples) if samples else None


def wilson_interval(samples: Sequence[float], comparisons: int = 1) -> Estimate:
    """Estimates a share, even one near 0 or 1. The interval widens with the number of shares being compared."""
    z = NormalDist().inv_cdf(1 - 0.025 / comparisons)
    n = len(samples)
    share = fmean(samples)
    middle = share + z * z / (2 * n)
    margin = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n))
    scale = 1 + z * z / n
    # For a share of 0, rounding errors could give "-0.0" without abs.
    low = abs(middle - margin) / scale
    high = (middle + margin) / scale
    return Estimate(round(share, 4), round(low, 4), round(high, 4), n)


def _students_t(degrees_of_freedom: int) -> float:
    """Approximates t by its expansion about the normal, to within 0.01 from 4 degrees of freedom up."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term / float(degrees_of_freedom**power) for power, term in enumerate(terms))
