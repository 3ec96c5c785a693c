"""Figures on matplotlib axes. The library orders the objects and chooses the colours, so they match the report's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from . import _core


def draw_consensus(ax: Axes | None, shares: NDArray[np.float64], labels: NDArray[np.int32], objects: int) -> Axes:
    ax = ax or plt.subplots(layout="constrained")[1]
    image = ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    ax.figure.colorbar(image, ax=ax, label="Share of members that join the pair")
    shown = f"{objects:,} objects" if len(labels) == objects else f"{len(labels):,} of {objects:,} objects"
    ax.set(xticks=[], yticks=[], xlabel=shown)

    bar = ax.inset_axes((0, 1.01, 1, 0.03))
    bar.imshow([[to_rgb(_core.cluster_colour(label)) for label in labels]], aspect="auto", interpolation="nearest")
    starts = np.flatnonzero(np.diff(labels, prepend=-2))
    widths = np.diff(starts, append=len(labels))
    roomy = widths >= len(labels) / 30
    bar.set_xticks((starts + (widths - 1) / 2)[roomy], [str(label) for label in labels[starts][roomy]])
    bar.set_yticks([])
    bar.tick_params(length=0, labeltop=True, labelbottom=False)
    bar.set_title("Cluster", fontsize="medium")
    return ax


def draw_k(ax: Axes | None, candidates: Sequence[dict[str, Any]], score: str, chosen: int) -> Axes:
    ax = ax or plt.subplots(layout="constrained")[1]
    candidates = [candidate for candidate in candidates if not np.isnan(candidate["scores"].get(score, np.nan))]
    values = [candidate["scores"][score] for candidate in candidates]
    ax.plot([candidate["k"] for candidate in candidates], values, marker="o", color=_core.cluster_colour(0))
    ax.axvline(chosen, color="grey", linestyle="--", label=f"chosen: {chosen}")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="Number of clusters", ylabel=score)
    ax.legend(frameon=False)
    return ax
