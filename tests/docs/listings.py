"""The pages of the manual that list what the source holds. Run this file to rewrite them."""

import os
import re
import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MARK = "<!-- scripts/docs --refresh writes the rest of this page. -->\n"
RAISERS = {
    "Errors": "InputError|stop_input",
    "Warnings": "warn|signal_warning",
    "Notes": "note|signal_note",
}


def codes_raised_by(functions):
    """Those that the sources name where they call one of these functions."""
    patterns = ["src/**/*.cpp", "src/**/*.h", "cli/*.cpp", "python/module/*.cpp", "r/src/*.cpp", "r/R/*.R"]
    source = "".join(path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    for constant, code in re.findall(r'constexpr const char\* (k\w+) = ("[a-z_]+");', source):
        source = source.replace(f"({constant},", f"({code},")
    # A kind of column that is no measurement comes with the code of its warning.
    source = re.sub(r'\.code = ("\w+")', r"warn(\1,", source)
    return sorted(set(re.findall(rf'\b(?:{functions})\(\s*"([a-z0-9_]+)",', source)))


def codes(program):
    return "\n".join(
        f"## {kind}\n\n{textwrap.fill(', '.join(f'`{code}`' for code in codes_raised_by(functions)), 120)}\n"
        for kind, functions in RAISERS.items()
    )


def options(program):
    """Each option once for each wording that it has, with the commands that take it."""

    def help_of(*command):
        return subprocess.run([program, *command, "--help"], capture_output=True, text=True, check=True).stdout

    def entries_of(text):
        found = re.findall(r"^  (\S+(?: \S+)*)\s{2,}(.+(?:\n {6,}.+)*)", text, re.MULTILINE)
        return [(name, re.sub(r"([*_<>\[\]`|\\])", r"\\\1", " ".join(words.split()))) for name, words in found]

    commands = [(name, words) for name, words in entries_of(help_of()) if name.isalpha()]
    groups, takers = {}, {}
    for command, _ in commands:
        text = help_of(command)
        listed = set()
        for heading, body in re.findall(r"^(\S.*):\n((?:  .*\n)+)", text, re.MULTILINE):
            for name, words in [] if heading.startswith("Example") else entries_of(body):
                listed.add(name.split()[0].rstrip(","))
                if not name.startswith("-h,"):
                    groups.setdefault((name, words), heading)
                    takers.setdefault((name, words), []).append(command)
        lost = set(re.findall(r"^  (--?[a-z][\w-]*)", text, re.MULTILINE)) - listed
        assert listed and not lost, f"the layout of --help has changed, and these were not understood: {lost}"

    parts = ["## Commands\n\n| Command | What it does |\n|---|---|"]
    parts += [f"| `{name}` | {words} |" for name, words in commands]
    for heading in dict.fromkeys(groups.values()):
        parts.append(f"\n## {heading}\n\n| Option | What it does | Commands |\n|---|---|---|")
        for name, words in (entry for entry in groups if groups[entry] == heading):
            shown = name.replace("|", r"\|")
            parts.append(f"| `{shown}` | {words} | {', '.join(takers[name, words])} |")
    return "\n".join([*parts, ""])


LISTINGS = {ROOT / "docs/api/command-line.md": options, ROOT / "docs/api/codes.md": codes}


def current_text(page, program):
    opening, mark, _ = page.read_text(encoding="utf-8").partition(MARK)
    return f"{opening}{mark}\n{LISTINGS[page](program)}"


if __name__ == "__main__":
    for each in LISTINGS:
        each.write_text(current_text(each, os.environ["COTERIE_PROGRAM"]), encoding="utf-8")
