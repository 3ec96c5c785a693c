"""Survival by cluster."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _columns, _core
from ._diagnostics import warn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_MAX_CLUSTERS = 10_000
_STEP = np.dtype([("time", float), ("at_risk", int), ("events", int), ("censored", int), ("survival", float)])


class SurvivalCurve(NamedTuple):
    """The Kaplan-Meier estimate for one cluster."""

    objects: int
    events: int
    expected_events: float
    """If all clusters had the same hazard."""
    median: float
    """NaN if the curve stays above one half."""
    median_interval: tuple[float, float]
    """Its 95% confidence limits."""
    steps: NDArray[Any]
    """A record for each distinct time: ``time``, ``at_risk``, ``events``, ``censored`` and ``survival``."""


@dataclass(frozen=True)
class Survival:
    """The clusters' survival curves and the log-rank test. As the value of a notebook's cell, it draws the curves.

    Attributes
    ----------
    chi_squared, degrees_of_freedom, p_value
        The log-rank test.
    clusters : list of SurvivalCurve
    svg : str
        The curves above the numbers at risk. The figure numbers clusters from 1.
    """

    chi_squared: float
    degrees_of_freedom: int
    p_value: float
    clusters: list[SurvivalCurve] = field(repr=False)
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def survival(labels: ArrayLike, time: ArrayLike, event: ArrayLike) -> Survival:
    """Kaplan-Meier curves and the log-rank test, equal to those of R's ``survfit`` and ``survdiff``.

    Parameters
    ----------
    labels : array of int
        Clusters from 0, as ``labels_`` and ``predict`` give them. An object with -1 is left out.
    time : array of float or timedelta
        In the order of the labels. Durations are taken in days. An object with NaN is left out.
    event : array
        1 or True if the time ended with the event, and 0 or False if it was censored.

    Examples
    --------
    >>> found = coterie.survival([0, 1] * 20, range(40), [1] * 40)
    >>> [curve.median for curve in found.clusters], found.p_value > 0.5
    ([19.0, 20.0], True)
    """
    found = compare_survival(labels, time, event)
    curves = [SurvivalCurve._make([*curve[:-1], np.array(curve[-1], _STEP)]) for curve in found.curves()]
    return Survival(found.chi_squared, found.degrees_of_freedom, found.p_value, curves, found.svg())


def compare_survival(labels: ArrayLike, time: ArrayLike, event: ArrayLike) -> _core.Survival:
    numbers = np.asarray(labels)
    if numbers.ndim != 1 or numbers.dtype.kind not in "iu" or numbers.max(initial=0) >= _MAX_CLUSTERS:
        raise ValueError(f"labels must be a list of whole numbers below {_MAX_CLUSTERS}, as labels_ is")
    is_duration = np.asarray(time).dtype.kind == "m"
    times = np.asarray(time) / np.timedelta64(1, "D") if is_duration else time
    found, diagnostics = _core.survival(
        np.ascontiguousarray(numbers, np.int32),
        int(numbers.max(initial=0)) + 1,
        _columns.categories_of(str(getattr(time, "name", None) or "time"), times),
        _columns.categories_of(str(getattr(event, "name", None) or "event"), event),
    )
    warn(diagnostics)
    return found
