"""What a model makes of a new table as a whole."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ._report import Report


@dataclass(frozen=True)
class TableCheck:
    """How a new table compares with a model's training table. ``print`` gives it in words.

    Attributes
    ----------
    drift : dict
        ``found``, which is None for a model of release 0.1 or 0.2, and the ``causes``, the largest first. Each has a
        ``kind``, any ``column`` or ``cluster``, a ``size``, and the ``training_share`` and ``share`` of rows behind it.
    validation : dict or None
        ``reproduced``, if any cluster is really there, and for each of the ``clusters`` its ``in_group_proportion``,
        ``p_value`` and ``reproduced``. None for fewer than 30 rows.
    report : Report
        The page of ``coterie predict --report``.
    """

    drift: dict[str, Any]
    validation: dict[str, Any] | None
    report: Report = field(repr=False)
    summary: str = field(repr=False)

    def __str__(self) -> str:
        return self.summary
