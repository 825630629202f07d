"""The `dtree` command.

A command is a record of flags and a function (`flags`). `parsing` hands the records to typer,
`manual` writes the help from them, and `shared` holds the flags that make a lesson.
"""

import sys
from collections.abc import Sequence

from dtree_core.cli import console
from dtree_core.cli.app import APP
from dtree_core.cli.explain import EXPLAIN
from dtree_core.cli.fit import FIT
from dtree_core.cli.inspect import INSPECT
from dtree_core.cli.parsing import language_of, run
from dtree_core.cli.predict import PREDICT
from dtree_core.cli.solution import SOLUTION
from dtree_core.errors import LabError

COMMANDS = (APP, INSPECT, FIT, EXPLAIN, PREDICT, SOLUTION)  # the first is the default
BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    console.use_utf8()
    language = language_of(arguments)
    try:
        return run(COMMANDS, arguments, language)
    except LabError as error:
        console.tell(error.message, language)
        return BAD_INPUT
