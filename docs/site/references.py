"""The references that come from the source. Each function returns the Markdown that completes a page of docs/api/."""

import inspect
import re
import subprocess
from pathlib import Path

from markdownify import markdownify

import coterie

ROOT = Path(__file__).resolve().parents[2]
DOXYGEN_FOLDER = ROOT / "build/doxygen"


def output_of(*command: str, stdin: str | None = None) -> str:
    return subprocess.run(command, cwd=ROOT, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def python() -> str:
    def directive(name: str) -> str:
        member = getattr(coterie, name)
        if not inspect.isclass(member):
            return f".. autofunction:: coterie.{name}"
        # What scikit-learn's and Python's own base classes provide is documented there.
        inherited = "BaseEstimator, TransformerMixin, _MetadataRequester, _SetOutputMixin, BaseException, tuple"
        return (
            f".. autoclass:: coterie.{name}\n   :members:\n   :inherited-members: {inherited}\n"
            "   :exclude-members: set_fit_request, set_predict_request, set_score_request"
        )

    return "\n\n".join(f"## {name}\n\n```{{eval-rst}}\n{directive(name)}\n```" for name in coterie.__all__)


def cpp() -> str:
    headers = re.findall(r'#include "(.+)"', (ROOT / "src/coterie/coterie.h").read_text())
    settings = {
        "INPUT": " ".join(f"src/{header}" for header in headers),
        "STRIP_FROM_PATH": "src",
        "OUTPUT_DIRECTORY": f'"{DOXYGEN_FOLDER}"',
        "EXTRACT_ALL": "YES",
        "GENERATE_XML": "YES",
        "GENERATE_HTML": "NO",
        "GENERATE_LATEX": "NO",
        "XML_PROGRAMLISTING": "NO",
        "AUTOLINK_SUPPORT": "NO",
        "QUIET": "YES",
    }
    output_of("doxygen", "-", stdin="".join(f"{name} = {value}\n" for name, value in settings.items()))
    return "```{eval-rst}\n.. doxygennamespace:: coterie\n   :content-only:\n   :members:\n   :undoc-members:\n```"


def r() -> str:
    script = 'for (page in tools::Rd_db(dir = "r")) tools::Rd2HTML(page, outputEncoding = "UTF-8")'
    pages = re.findall(r"(<h2.*?)</body>", output_of("Rscript", "-e", script), re.DOTALL)
    return "\n\n".join(markdownify(page, heading_style="ATX", code_language="r", strip=["a"]) for page in pages)


PAGES = {"docs/api/python": python, "docs/api/r": r, "docs/api/cpp": cpp}
