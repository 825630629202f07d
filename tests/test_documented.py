"""The examples in the docs: Python runs, and commands can be pasted into any shell."""

import doctest
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("compiled")

ROOT = Path(__file__).parents[1]
READMES = [ROOT / "README.md", ROOT / "README.zh.md"]


def commands(page, shell):
    pattern = rf"^```{shell}\n(.*?)^```$"
    blocks = re.findall(pattern, page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return [line for block in blocks for line in block.splitlines()]


def test_no_command_has_a_comment():
    """At zsh's prompt, a `#` and what follows it are arguments."""
    pages = [*READMES, *(ROOT / "docs").glob("*.md")]
    lines = [line for page in pages for line in commands(page, "sh")]
    assert lines
    assert [line for line in lines if "#" in line] == []


@pytest.mark.parametrize(("shell", "python"), [("sh", "python3"), ("powershell", "py")])
def test_each_readme_has_two_commands_that_make_their_own_environment(shell, python):
    english, chinese = (commands(page, shell) for page in READMES)
    assert english == chinese
    assert [line.startswith(f"{python} -m venv .venv") for line in english] == [True, True]
    assert shell == "sh" or "&&" not in "".join(english)  # which PowerShell 5.1 lacks


@pytest.mark.parametrize("name", ["python.md", "architecture.md"])
def test_every_example_runs_and_prints_what_it_shows(monkeypatch, name):
    monkeypatch.chdir(ROOT)
    page = Path("docs", name).read_text(encoding="utf-8")
    blocks = re.findall(r"^```(\w+)\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    assert {language for language, _ in blocks} - {"text"} == {"pycon"}
    session = "\n".join(code for language, code in blocks if language == "pycon")
    examples = doctest.DocTestParser().get_doctest(session, {}, name, None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, page.count(">>> "))
