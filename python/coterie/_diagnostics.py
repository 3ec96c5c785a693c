"""Errors, warnings and notes. Each has a code, which stays the same in later releases; its message may not."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple


class Diagnostic(NamedTuple):
    """One thing that a run has to tell. Its message numbers rows and clusters from 0."""

    code: str
    """The kind, such as "blank_rows"."""
    severity: str
    """Either "note", for what was done or chosen, or "warning", for a reason to doubt the answer."""
    message: str


class InputError(ValueError):
    """The data or the request cannot be served. ``code`` names the kind of fault."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code)


class ClusteringWarning(UserWarning):
    """A reason to doubt a result, such as a table that shows no sign of clusters. ``code`` names its kind."""

    code = "unclassified"

    @staticmethod
    def of(code: str) -> type[ClusteringWarning]:
        """The category of the warnings with one code, for the filters of :mod:`warnings`.

        >>> import warnings
        >>> with warnings.catch_warnings():
        ...     warnings.simplefilter("ignore", coterie.ClusteringWarning.of("blank_rows"))
        """
        return _CATEGORIES.setdefault(code, type("ClusteringWarning", (ClusteringWarning,), {"code": code}))

    def __reduce__(self) -> tuple[Any, ...]:
        return _warning, (self.code, str(self))


# A code gets a category of its own when someone asks for it.
_CATEGORIES: dict[str, type[ClusteringWarning]] = {}


def _warning(code: str, message: str) -> ClusteringWarning:
    warning = _CATEGORIES.get(code, ClusteringWarning)(message)
    warning.code = code
    return warning


def warn(diagnostics: Iterable[tuple[str, str, str]]) -> None:
    """Gives the warnings among them at the caller's line, however deep in this package we are."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for code, severity, message in diagnostics:
        if severity == "warning":
            warnings.warn(_warning(code, message), stacklevel=level)
