"""requirements.txt names just what the code imports."""

import ast
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]
OWN = {"dtree_core", "pages"}


def imported_modules():
    files = [file for folder in OWN for file in (REPOSITORY / folder).rglob("*.py")]
    for file in [REPOSITORY / "app.py", *files]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_requirements_are_the_libraries_that_are_imported():
    libraries = {name.split(".")[0] for name in imported_modules()} - OWN - sys.stdlib_module_names
    providers = packages_distributions()
    needed = {name.lower().replace("_", "-") for each in libraries for name in providers[each]}
    requirements = (REPOSITORY / "requirements.txt").read_text()
    listed = re.findall(r"^([\w-]+)(?:\[\w+\])?>=", requirements, re.MULTILINE)
    assert set(listed) == {name for name in needed if not name.endswith("-stubs")}
