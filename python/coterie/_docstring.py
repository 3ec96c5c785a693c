"""The help of the estimator's parameters, which comes from the same table as the command line's."""

import inspect
import textwrap

from . import _core
from ._running import PARAMETER_OF

_MAIN_GROUP = "Options"

# These parameters take more than the table's type says.
_TYPES = {
    "base": "list of str or of scikit-learn clusterers",
    "min_cluster_size": "int or str",
    "feature_weights": "list of float, or dict",
}


def sections() -> dict[str, str]:
    """The parameters' entries, by the heading of their group."""
    groups: dict[str, list[str]] = {}
    for name, kind, description, group in _core.recipe_fields():
        if name not in PARAMETER_OF:
            text = textwrap.indent(textwrap.fill(f"{description}.", 100), "    ")
            groups.setdefault(group, []).append(f"{name} : {_TYPES.get(name, kind)}, optional\n{text}")
    return {group: "\n".join(entries) for group, entries in groups.items()}


def with_recipe_fields(docstring: str) -> str:
    """Fills in ``{main fields}``, and ``{other fields}`` with the further groups, one after another."""
    groups = sections()
    main = groups.pop(_MAIN_GROUP)
    # scikit-learn warns in a notebook of any heading that numpydoc does not know.
    others = "Other Parameters\n----------------\n" + "\n".join(groups.values())
    return inspect.cleandoc(docstring).replace("{main fields}", main).replace("{other fields}", others)
