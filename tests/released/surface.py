"""Lists what a program may rely on, a fact to a line: commands, options, choices, outputs, codes and Python's names.

    PYTHONPATH=PACKAGE python tests/released/surface.py PROGRAM > tests/released/VERSION.txt

A list is recorded once, from the release itself, and never again.
"""

import inspect
import json
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

SMALL = "-k 2:4 --members 6 --null-tables 3 --truth class"
SEARCH = "-k 3 --truth class --population 2 --generations 1 --runs 1 --fresh-runs 2"
COHORT = "--view a=v.csv --view b=v.csv --metadata sheet.csv --survival months,died"
TRUST = "-k 3 --members 6 --annotate batch --outliers --stability 2"
RUNS = {
    "auto": f"cluster t.csv {SMALL} --model t.model --save-members members.csv",
    "monti": f"cluster t.csv {SMALL} --preset monti",
    "de-carvalho": "cluster t.csv -k 3 --members 3 --preset de-carvalho",
    "combine": "combine members.csv -k 2:4",
    "search": f"search t.csv {SEARCH}",
    "predict": "predict t.model t.csv --truth class",
    "compare": "compare t.csv auto.csv",
    "pool": "pool search.json",
    "cohort": f"cluster {COHORT} {TRUST} --names A,B,C --model c.model",
    "cohort-predict": f"predict c.model {COHORT}",
    "cross-table": "compare t.csv auto.csv --cross-table",
}
CHOICES = "preset scale base heuristics unsampled resampling consensus k-rule index-on distance similarity relevance"
CHOICES += " normalize"


def keys(value, path):
    """The path and the kind of everything in a JSON document."""
    if isinstance(value, dict):
        for key, entry in value.items():
            yield from keys(entry, f"{path}.{'N' if key.isdigit() else key}")
    elif isinstance(value, list):
        yield f"{path} list"
        for entry in value:
            if isinstance(entry, dict):
                yield from keys(entry, f"{path}[]")
    else:
        yield path
        if value is not None:
            yield f"{path} {'text' if isinstance(value, str) else 'flag' if isinstance(value, bool) else 'number'}"


def command_line(program, folder):
    def run(arguments, check=True):
        done = subprocess.run([program, *arguments.split()], cwd=folder, capture_output=True, text=True, check=check)
        return done.stdout if check else done.stderr

    def choices(arguments):
        return re.search("choose from (.*)", run(arguments, check=False))[1].split(", ")

    for command in choices("?"):
        yield f"command {command}"
        for flags, value in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)( \S)?", run(f"{command} --help"), re.MULTILINE):
            yield from (f"option {command} {flag}{' VALUE' if value else ''}" for flag in flags.split(", "))
    for option in CHOICES.split():
        yield from (f"choice --{option} {name}" for name in choices(f"cluster - --{option} ?"))
    yield from (f"choice generate {name}" for name in choices("generate ?"))

    run("generate blobs --rows 45 -o t.csv")
    header, *rows = (folder / "t.csv").read_text().splitlines()
    (folder / "v.csv").write_text(f"id,{header}\n" + "".join(f"r{i},{row}\n" for i, row in enumerate(rows)))
    sheet = "".join(f"r{i},b{i % 2},{1 + i * 7 % 20},1\n" for i in range(len(rows)))
    (folder / "sheet.csv").write_text(f"id,batch,months,died\n{sheet}")
    with (folder / "t.csv").open("a") as table:
        table.write(",,1\n")  # A row with no value brings out `candidate_rows`.
    for name, arguments in RUNS.items():
        command = arguments.split()[0]
        has_labels, has_tables = command not in ("compare", "pool"), command in ("cluster", "combine", "search")
        run(f"{arguments} --json {name}.json" + f" -o {name}.csv" * has_labels + f" --out-dir {name}" * has_tables)
        document = json.loads((folder / f"{name}.json").read_text())
        if document.get("recipe", {}).get("preset") == "auto":
            document["recipe"] = None  # Which options the default method uses may change.
        yield from (f"json {key}" for key in keys(document, name))
        for path in [*folder.glob(f"{name}.csv"), *folder.glob(f"{name}/*.csv")]:
            header = path.read_text().partition("\n")[0].split(",")
            columns = [column for column in header if not re.fullmatch(r"cluster_\d+", column)]
            yield from (f"csv {path.relative_to(folder).as_posix()} {column}" for column in columns)


def diagnostic_codes():
    """Those that the sources name where they raise an error, a warning or a note."""
    root = Path(__file__).parents[2]
    for path in [*root.glob("src/**/*.cpp"), *root.glob("cli/*.cpp"), *root.glob("python/module/*.cpp")]:
        codes = re.findall(
            r'(?:\b(?:InputError|warn|note)\(\s*|\.code = )"([a-z0-9_]+)"[,}]', path.read_text(encoding="utf-8")
        )
        yield from (f"code {code}" for code in codes)


def signature(name, function):
    parameters = inspect.signature(function).parameters.values()
    gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    required = [each.name for each in parameters if each.default is each.empty and each.kind not in gathering]
    yield f"python {name} requires ({', '.join(required)})"
    for position, each in enumerate(parameters):
        default = "" if each.default is each.empty else f"={each.default!r}"
        place = f" at {position}" if each.kind == each.POSITIONAL_OR_KEYWORD else ""
        yield f"python {name}({'**' * (each.kind in gathering)}{each.name}{default}){place}"


def python_package():
    import pandas as pd

    import coterie

    for name in coterie.__all__:
        value = getattr(coterie, name)
        yield f"python {name}"
        if inspect.isfunction(value) or hasattr(value, "fit"):
            yield from signature(name, value)
        if not inspect.isclass(value):
            continue
        yield from (f"python {name} is a {base.__name__}" for base in value.__bases__ if base.__module__ == "builtins")
        yield from (f"python {name}[{i}] is {field}" for i, field in enumerate(getattr(value, "_fields", ())))
        own = [vars(base) for base in value.__mro__ if base.__module__.startswith("coterie")]
        for member in {key for members in own for key in members if not re.match(r"_|set_\w+_request", key)}:
            yield f"python {name}.{member}"
            if inspect.isroutine(getattr(value, member)) and callable(getattr(value, member)):
                yield from signature(f"{name}.{member}", getattr(value, member))

    X, classes = coterie.generate("blobs", rows=45)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        monti = coterie.ClusterEnsemble((2, 4), preset="monti", members=6, null_tables=3).fit(X)
        search = coterie.HeuristicSearch(population=2, generations=1, runs=1, fresh_runs=2).fit(X, classes)
        trusted = coterie.ClusterEnsemble(3, members=6, outliers=True, stability=2)
        trusted.fit(X, annotations=pd.DataFrame({"batch": classes}))
    for fitted in (monti, search, trusted, monti.report(), trusted.typing_rule(X)):
        yield from (f"python {type(fitted).__name__}.{key}" for key in vars(fitted) if not key.startswith("_"))
    dictionaries = {
        "Result.structure": monti.result_.structure,
        "Result.candidates[]": monti.result_.candidates[0],
        "Result.levels[]": monti.levels_[0],
        "Result.stability": trusted.result_.stability,
        "Result.associations[]": trusted.result_.associations[0],
        "HeuristicSearch.history_[]": search.history_[0],
        "compare()": coterie.compare(classes, classes),
    }
    yield from (f"python {name}[{key!r}]" for name, entries in dictionaries.items() for key in entries)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        facts = {*command_line(Path(sys.argv[1]).resolve(), Path(scratch)), *diagnostic_codes(), *python_package()}
        print("\n".join(sorted(facts)))
