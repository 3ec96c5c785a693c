"""What the clusters are: their profiles and the typing rule, and the weights that those follow."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

if TYPE_CHECKING:
    import pandas as pd


class Leaf(NamedTuple):
    """One way through a typing rule."""

    conditions: list[str]
    """In words. Each row meets all the conditions of exactly one leaf."""
    cluster: int
    """From 0, as in ``labels_``."""
    share: float
    """Of the rows that meet the conditions."""
    precision: float
    """The share of those that are in the cluster."""


@dataclass(frozen=True)
class TypingRule:
    """A small decision tree that gives most rows their cluster from a few of their values.

    Attributes
    ----------
    sql : str
        One SQL ``CASE`` expression, as ``--rules`` writes it. It numbers the clusters from 0, as ``labels_`` does.
    agreement : float
        The share of the rows that get their own cluster from a tree that was fitted without them.
    leaves : list of Leaf
    """

    sql: str
    agreement: float
    leaves: list[Leaf]


class MeanProfiles(NamedTuple):
    """The parts of ``profiles_``, which need no pandas until it is asked for."""

    features: list[str]
    statistics: list[str]
    values: NDArray[np.float64]
    is_numeric: bool

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        index = pd.MultiIndex.from_arrays([self.features, self.statistics], names=["feature", "statistic"])
        clusters = pd.Index([*range(self.values.shape[1] - 1), "all"], name="cluster")
        return pd.DataFrame(self.values, index, clusters, copy=True)


def set_weights(table: _core.Table, sample_weight: ArrayLike) -> None:
    weights = np.array(np.asarray(sample_weight), np.float64)
    if weights.shape != (table.rows,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, and the table needs ({table.rows},)")
    table.set_weights(weights, str(getattr(sample_weight, "name", None) or ""))
