"""The docs' links lead somewhere, and the Python interface that they list imports."""

import pkgutil
import re
from pathlib import Path

from bot.study import phh

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
NAMING_DOCS = (".py", ".toml", ".md", ".sql")


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def links_in(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"]+)', prose_of(page))
    return [target for target in targets if not target.startswith("https://")]


def anchors_in(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


def test_every_link_and_anchor_resolves():
    links = [(link, page) for page in PAGES for link in links_in(page)]
    assert links
    assert [(page.name, link) for link, page in links if not resolves(link, page)] == []


def test_every_page_named_outside_the_docs_exists():
    files = [ROOT / name for name in (".env.example", "Makefile", "pyproject.toml")]
    files += ROOT.glob("deploy/*")
    for folder in ("bot", "cogs", "data", "tests", "tools"):
        files += [path for path in (ROOT / folder).rglob("*") if path.suffix in NAMING_DOCS]
    named = [
        (link, file)
        for file in files
        for link in re.findall(r"(?<![\w/])docs/[\w/.#-]*\w", file.read_text(encoding="utf-8"))
    ]
    assert named
    assert [(file.name, link) for link, file in named if not resolves(link, ROOT / "README.md")] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= set(links_in(ROOT / "README.md"))


def test_the_python_interface_imports_from_the_listed_paths():
    section = prose_of(ROOT / "docs/architecture.md").split("## The Python interface")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `([\w.]+)` \|([^|]+)\|", section, flags=re.MULTILINE)
    listed = {f"{module}:{name}" for module, names in rows for name in re.findall(r"`(.+?)`", names) or [""]}
    assert listed == {
        "bot.engine:",
        *(f"bot.study.phh:{name}" for name in phh.__all__),
        "bot.study.strategy:advise",
        "bot.study.strategy:Strength",
        "bot.study.rulebook:load",
        "bot.study.rulebook:Rulebook.find",
        "bot.study.equity.question:read_question",
    }
    for name in listed:
        assert pkgutil.resolve_name(name)
