"""The flags that every command on a FILE takes, and the lesson that they describe.

To add one, list it in the group of the record that it fills, and word its help in `cli.toml`.
"""

from dataclasses import replace
from pathlib import Path

from dtree_core.cli import files
from dtree_core.cli.errors import UsageError
from dtree_core.cli.files import HOLDOUT_FILE
from dtree_core.cli.flags import GENERAL, Flag, Group, Request
from dtree_core.cli.values import (
    CLASS_WEIGHTS,
    COLUMN,
    ROW_NUMBERS,
    SEPARATOR,
    WHOLE,
    number,
    one_of,
    text,
    whole,
)
from dtree_core.data.holdout import Holdout
from dtree_core.data.options import DecimalMark, ReadOptions
from dtree_core.data.quoting import some
from dtree_core.data.source import Source
from dtree_core.data.table import Task
from dtree_core.growing.settings import (
    Branching,
    Criterion,
    CutBy,
    Missing,
    Preset,
    default_preset,
    preset_settings,
)
from dtree_core.lesson import Lesson
from dtree_core.locale import Message, numbers
from dtree_core.pruning.choice import Method, Pruning, default_method
from dtree_core.pruning.costs import Cost

DECIMALS = Flag("decimals", whole(0, numbers.EXACT_DIGITS))
PRESET = Flag("preset", one_of(Preset))
PRUNE = Flag("prune", one_of(Method), field="method")
ALPHA = Flag("alpha", number("A"))

# These two fill `ReadOptions`.
COLUMNS = Group(
    Message("cli.group_columns"),
    (
        Flag("target", COLUMN),
        Flag("task", one_of(Task)),
        Flag("categorical", COLUMN, repeats=True),
        Flag("numeric", COLUMN, repeats=True),
        Flag("ignore", COLUMN, repeats=True),
        Flag("use", COLUMN, repeats=True),
        Flag("class_order", text("CLASS"), repeats=True),
    ),
)
READING = Group(
    Message("cli.group_reading"),
    (
        Flag("sheet", text("NAME")),
        Flag("encoding", text("NAME")),
        Flag("separator", SEPARATOR),
        Flag("header_row", WHOLE),
        Flag("missing", text("TEXT"), repeats=True),
        Flag("keep_case"),
        Flag("decimal", one_of(DecimalMark)),
        Flag("day_first", negatable=True),
    ),
)

# These two fill `Settings`.
ALGORITHM = Group(
    Message("cli.group_algorithm"),
    (
        PRESET,
        Flag("criterion", one_of(Criterion)),
        Flag("branching", one_of(Branching), field="categorical"),
        Flag("cut_by", one_of(CutBy)),
        Flag("gaps", one_of(Missing), field="missing"),
        Flag("average_filter", negatable=True),
        Flag("empty_branches", negatable=True),
        Flag("release8", negatable=True),
        Flag("class_weight", CLASS_WEIGHTS),
        Flag("seed", WHOLE),
    ),
)
LIMITS = Group(
    Message("cli.group_limits"),
    (
        Flag("max_depth", WHOLE),
        Flag("max_leaf_nodes", WHOLE),
        Flag("max_features", WHOLE),
        Flag("min_samples_split", WHOLE),
        Flag("min_samples_leaf", WHOLE),
        Flag("min_weight_fraction_leaf", number()),
        Flag("min_impurity_decrease", number()),
        Flag("min_impurity", number()),
        Flag("min_score", number()),
        Flag("min_objects", WHOLE),
        Flag("ignore_slivers"),
    ),
)

PRUNING = Group(
    Message("cli.group_pruning"),
    (
        PRUNE,
        ALPHA,
        Flag("cost", one_of(Cost)),
        Flag("folds", WHOLE),
        Flag("one_se", negatable=True),
        Flag("confidence", number("CF")),
        Flag("raising", negatable=True),
        Flag("prune_ties"),
    ),
)
HOLDOUT = Group(
    Message("cli.group_holdout"),
    (
        Flag("holdout", number("SHARE"), field="share"),
        Flag("holdout_rows", ROW_NUMBERS, field="numbers"),
        HOLDOUT_FILE,
    ),
)

SHARED = (COLUMNS, ALGORITHM, LIMITS, PRUNING, HOLDOUT, READING, GENERAL)


def lesson_of(request: Request) -> Lesson:
    """Unlike the app, this holds out no rows and sets no limit unless it is asked to."""
    pruning = _pruning(request)
    options = ReadOptions(**request.fields(COLUMNS, READING))
    source = Source(Path(request.file).name, files.read(request.file), options)
    if (second := request[HOLDOUT_FILE]) is not None:
        source = replace(source, test_name=Path(second).name, test_raw=files.read(second))
    task = source.table.task
    preset = preset_settings(request.get(PRESET, default_preset(task)), task)
    settings = replace(preset, **request.fields(ALGORITHM, LIMITS))
    held = request.fields(HOLDOUT)
    if sum(map(bool, held.values())) > 1:
        raise UsageError(Message("cli.two_holdouts"))
    held.pop(HOLDOUT_FILE.name, None)
    holdout = Holdout(seed=settings.seed, **held)
    return Lesson(source, settings, holdout, pruning=pruning)


def notices(lesson: Lesson) -> list[Message]:
    """What the reader guessed or left out, which the result alone would not show."""
    reading = lesson.source.reading
    found = list(reading.notices)
    if reading.identifiers:
        found.append(Message("cli.identifiers", columns=some(reading.identifiers)))
    return [*found, *lesson.source.test_notices]


def _pruning(request: Request) -> Pruning:
    has_alpha, usual = request[ALPHA] is not None, default_method(request.get(PRESET, Preset.ID3))
    method = request.get(PRUNE, Method.ALPHA if has_alpha else usual)
    if method.takes_alpha and not has_alpha:
        raise UsageError(Message("cli.needs_alpha", method=method.value))
    if has_alpha and not method.takes_alpha:
        raise UsageError(Message("cli.alpha_unused", method=method.value))
    return replace(Pruning(method), **request.fields(PRUNING))
