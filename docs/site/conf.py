"""Sphinx's settings. The sources are the repository's own Markdown, so a link works in both or in neither."""

import re
import shutil
import sys
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

import coterie

sys.path.insert(0, str(Path(__file__).parent))
import references

project = "coterie"
release = coterie.__version__
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "examples/README.md", "docs/**.md"]
exclude_patterns = ["build", ".*"]
extensions = ["breathe", "myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

myst_heading_anchors = 3
myst_enable_extensions = ["deflist"]
smartquotes = False  # It would turn the two hyphens of an option into a dash.

autodoc_member_order = "groupwise"
autodoc_typehints = "none"
napoleon_custom_sections = [("Attributes", "params_style")]
napoleon_use_param = False
breathe_projects = {"coterie": str(references.DOXYGEN_FOLDER / "xml")}
breathe_default_project = "coterie"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"coterie {release}"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_show_copyright = False
html_copy_source = False


def navigation(readme: str) -> str:
    """A table of contents for each row of the README's table of pages. Sphinx warns of a page that none of them has."""
    trees = []
    for section, links in re.findall(r"^\| (.+?) \| (\[.+) \|$", readme.partition("\n## Manual\n")[2], re.MULTILINE):
        pages = re.findall(r"\[(.+?)\]\((\S+?)\.md\)", links)
        entries = [f"{text[0].upper()}{text[1:]} <{page}>" for text, page in pages]
        trees.append("\n".join(["```{toctree}", ":hidden:", f":caption: {section}", *entries, "```"]))
    return "\n\n".join(trees)


def complete_page(_: Sphinx, name: str, source: list[str]) -> None:
    if name == root_doc:
        source[0] += "\n" + navigation(source[0])
    elif name in references.PAGES:
        source[0] += "\n" + references.PAGES[name]()


def escape_shapes(*arguments: Any) -> None:
    """In a shape such as (n_samples, n_clusters_), reStructuredText would take the underscore for a link."""
    lines = arguments[-1]
    lines[:] = [re.sub(r"(?<=[( ])(n_\w+)_(?=[,)])", r"\1\\_", line) for line in lines]


def add_index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(app.outdir / f"{root_doc}.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    app.connect("source-read", complete_page)
    app.connect("autodoc-process-docstring", escape_shapes)
    app.connect("build-finished", add_index)
