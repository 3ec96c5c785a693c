"""The examples in the docs run and print what the docs quote, and what the docs name exists."""

import re

import pytest
from listings import LISTINGS, current_text
from pages import PAGES, ROOT, examples_of, matches, quotations, refreshed


def name_of(page):
    return str(page.relative_to(ROOT))


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page)], ids=name_of)
def test_the_examples_print_what_is_quoted(page, program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example, printed in quotations(page, program):
        quoted = example["quote"].splitlines()
        if not matches(quoted, printed):
            assert quoted == refreshed(quoted, printed), "scripts/docs --refresh rewrites the quotations"


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/tutorials/*.md"))], ids=name_of)
def test_every_output_on_the_page_is_checked(page):
    checked = [example for example in examples_of(page) if example["quote"]]
    assert len(checked) == page.read_text(encoding="utf-8").count("```text") > 0


@pytest.mark.parametrize(
    ("quoted", "expected"),
    [
        (["3 clusters", "mean  0.92", "support 92%"], True),
        (["...", "mean 0.91", "..."], True),
        (["4 clusters", "..."], False),
        (["...", "mean 0.81", "..."], False),
        (["...", "support 80%"], False),
        (["3 clusters", "support 94%"], False),
        (["...", "support 94%", "...", "3 clusters", "..."], False),
    ],
)
def test_a_quotation_may_differ_only_by_rounding_and_omissions(quoted, expected):
    printed = ["3 clusters", "mean 0.91", "support 94%"]
    assert matches(quoted, printed) == expected
    assert matches(refreshed(quoted, printed), printed)


@pytest.mark.parametrize("page", LISTINGS, ids=name_of)
def test_the_lists_from_the_source_are_current(page, program):
    assert page.read_text(encoding="utf-8") == current_text(page, program), "scripts/docs --refresh rewrites them"


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
            target = page.parent / path if path else page
            assert target.exists(), f"{name_of(page)}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.+)", prose_of(target), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{name_of(page)}: {path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = prose_of(ROOT / "README.md")
    assert [name_of(page) for page in PAGES[1:] if f"({name_of(page)})" not in readme] == []


def test_every_option_that_the_manual_names_exists(run):
    commands = re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.MULTILINE)
    known = {"--help", "--version"}.union(*(re.findall(r"--[\w-]+", run(name, "--help").stdout) for name in commands))
    for folder in ("tutorials", "guide", "reference"):
        for page in ROOT.glob(f"docs/{folder}/*.md"):
            assert set(re.findall(r"`(--[a-z][\w-]*)", prose_of(page))) <= known, name_of(page)
