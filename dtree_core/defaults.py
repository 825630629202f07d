"""The lesson that the app starts from. All of it is on screen, and can be changed there."""

from dataclasses import replace
from functools import cache
from math import inf, isfinite

from dtree_core.data.catalogue import samples
from dtree_core.data.holdout import Holdout
from dtree_core.data.options import ReadOptions
from dtree_core.data.source import Source
from dtree_core.data.suggesting.suggestions import Subject
from dtree_core.data.table import Table
from dtree_core.errors import SettingsError
from dtree_core.growing.manual import ManualSplit
from dtree_core.growing.settings import Preset, Settings, default_preset, preset_settings
from dtree_core.lesson import Lesson
from dtree_core.locale import Message
from dtree_core.options import options_of
from dtree_core.pruning.settings import Method, Pruning, default_method
from dtree_core.tree.split import RIGHT

# A smaller table is likely homework, so every row trains and the book's numbers come out.
REAL_DATA_ROWS = 100
HELD_OUT_SHARE = 0.3
# A larger table gets a tree that a person can still explore.
LARGE_TABLE_ROWS = 5_000
LEAF_BUDGET = 200
# The small tree that a spreadsheet opens on has at most this many, before pruning.
SMALL_TREE_LEAVES = 20


def opening_lesson(source: Source) -> Lesson:
    """Return the lesson that an upload opens on: as suggested and, for real data, a small tree."""
    lesson = first_lesson(source.as_suggested())
    return small(lesson) if is_spreadsheet(lesson.source) else lesson


def is_spreadsheet(source: Source) -> bool:
    """Whether this is someone's own data, rather than a sample or their homework."""
    return not source.is_sample and len(source.reading.table) >= REAL_DATA_ROWS


def first_lesson(source: Source) -> Lesson:
    """Return the lesson with the textbook's full tree."""
    table = source.table
    preset, is_real = default_preset(table.task), len(table) >= REAL_DATA_ROWS
    # A branch for each of very many values would not fit the budget, and leave a single leaf.
    if max(len(column.categories) for column in table.features) > (_budget(table, preset) or inf):
        preset = Preset.CART
    settings = replace(
        preset_settings(preset, table.task),
        ignore_slivers=is_real,
        max_leaf_nodes=_budget(table, preset),
    )
    return Lesson(source, settings, Holdout(HELD_OUT_SHARE if is_real else 0.0))


@cache
def sample_lesson(sample_id: str) -> Lesson:
    """A sample under its book's conventions."""
    sample = samples()[sample_id]
    lesson = with_preset(first_lesson(Source.of_sample(sample)), Preset(sample.preset))
    if sample.held_out:
        lesson = lesson.but(holdout=Holdout(numbers=sample.held_out))
    if sample.root_split:
        names = [column.name for column in lesson.table.features]
        lesson = lesson.but(manual_splits=(ManualSplit((), names.index(sample.root_split)),))
    return with_method(lesson, Method(sample.pruning)) if sample.pruning else lesson


def with_preset(lesson: Lesson, preset: Preset) -> Lesson:
    """The same lesson under another algorithm, with the conventions of its book, if it has one."""
    table, sample, before = lesson.table, lesson.source.sample, lesson.settings
    settings = before.with_preset(preset, table.task)
    if before.max_leaf_nodes == _budget(table, before.preset):
        settings = replace(settings, max_leaf_nodes=_budget(table, preset))
    if sample and preset in (Preset(sample.preset), Preset.ID3, Preset.C45):
        switches = {
            name: options_of(Settings)[name].kind(value) for name, value in sample.switches.items()
        }

        settings = replace(settings, **switches)
    pruning = lesson.pruning
    if pruning.method is default_method(before.preset):
        pruning = replace(pruning, method=default_method(preset))
    return lesson.but(settings=settings, pruning=pruning)


def with_method(lesson: Lesson, method: Method) -> Lesson:
    """Return the lesson under another method. Bottom-up gets an α from the middle of the path."""
    pruning = replace(lesson.pruning, method=method)
    if method is Method.BOTTOM_UP and pruning.alpha is None:
        ends = (*lesson.alpha_path.alphas[len(lesson.alpha_path.alphas) // 2 :][:2], 0.0)
        pruning = replace(pruning, alpha=float(f"{max(ends[0] * 1.05, sum(ends[:2]) / 2):.2g}"))
    return lesson.but(pruning=pruning)


def small(lesson: Lesson) -> Lesson:
    """Return a tree to read: a few yes-or-no questions, cut back as far as cross-validation allows.

    The held-out rows have no say in it, so they still test it fairly.
    """
    settings = replace(with_preset(lesson, Preset.CART).settings, max_leaf_nodes=SMALL_TREE_LEAVES)
    pruning = Pruning(Method.CV, weighted_risk=settings.class_weight is not None)
    return lesson.but(settings=settings, pruning=pruning, manual_splits=())


def is_small(lesson: Lesson) -> bool:
    return lesson.settings.max_leaf_nodes == SMALL_TREE_LEAVES


def in_full(lesson: Lesson) -> Lesson:
    """Return the lesson with the textbook's full tree, and the same rows and class weights."""
    full = first_lesson(lesson.source)
    settings = replace(full.settings, class_weight=lesson.settings.class_weight)
    return lesson.but(settings=settings, pruning=full.pruning, manual_splits=())


def at_alpha_index(lesson: Lesson, index: int) -> Lesson:
    """Return the lesson pruned to this tree of its α path. The larger the index, the simpler."""
    alpha = lesson.alpha_path.alpha_at(index)
    return lesson.but(pruning=replace(lesson.pruning, method=Method.ALPHA, alpha=alpha))


def balanced(lesson: Lesson, is_on: bool = True) -> Lesson:
    """Return the lesson with every class given the same total weight, or with that taken back."""
    settings = replace(lesson.settings, class_weight="balanced" if is_on else None)
    pruning = replace(lesson.pruning, weighted_risk=is_on)
    if is_small(lesson) and pruning.method is Method.ALPHA:  # that α was for the other weights
        pruning = replace(pruning, method=Method.CV, alpha=None)
    return lesson.but(settings=settings, pruning=pruning)


def with_reading(lesson: Lesson, options: ReadOptions) -> Lesson:
    """Return the lesson with its file read under other options, as the app changes them.

    Other columns get their own suggestions, and a new target its task. It may have other rows
    too, so what was left at its default is decided afresh, and a small tree stays small.
    """
    source, before = lesson.source.with_options(options), lesson.source.options
    if source.is_sample:
        return with_source(lesson, source)
    if (options.sheet, options.table) != (before.sheet, before.table):
        return opening_lesson(source.with_options(options.without_columns()))
    if list(source.text.layout.columns) != list(lesson.source.reading.cells):
        source = source.with_options(options.without_columns()).as_suggested()
    elif options.encoding != before.encoding:  # the classes may be spelt otherwise now
        source = source.with_options(replace(options, class_order=()))
    elif options.target != before.target:
        for suggestion in source.advice.suggestions:
            if suggestion.subject is Subject.TASK:
                source = source.with_options(suggestion.applied_to(options))
    changed = with_source(lesson, source)
    if is_spreadsheet(source) != is_spreadsheet(lesson.source):
        fresh = first_lesson(source)
        if lesson.holdout != first_lesson(lesson.source).holdout or source.test_raw:
            fresh = fresh.but(holdout=changed.holdout)
        return small(fresh) if is_spreadsheet(source) else fresh
    is_new_problem = changed.table.target.name != lesson.table.target.name
    if is_small(lesson) and (is_new_problem or changed.table.task is not lesson.table.task):
        return small(changed.but(settings=first_lesson(source).settings))
    return changed


def with_source(lesson: Lesson, source: Source) -> Lesson:
    """The same file read another way, or edited. What no longer fits the table is dropped."""
    table, before = source.table, lesson.table
    numbers = tuple(n for n in lesson.holdout.numbers if n in table.row_numbers)
    holdout = replace(lesson.holdout, numbers=numbers)
    if source.options.sheet != lesson.source.options.sheet and source.options.sheet is not None:
        return first_lesson(source)
    if table.task is not before.task:
        return first_lesson(source).but(holdout=holdout)
    settings = lesson.settings
    if isinstance(settings.class_weight, tuple) and table.classes != before.classes:
        settings = replace(settings, class_weight=None)
    # Manual splits name columns and categories by their indexes.
    kept = lesson.manual_splits if _keeps_indexes(before, table) else ()
    splits = tuple(split for split in kept if _fits(split, table))
    return lesson.but(source=source, settings=settings, holdout=holdout, manual_splits=splits)


def with_test_file(
    lesson: Lesson, name: str | None, raw: bytes | None, sheet: str | None = None
) -> Lesson:
    """Hold out the rows of a second file and train on all of the first; None takes it away."""
    if raw is None and lesson.source.test_raw is None:
        return lesson
    source = replace(lesson.source, test_name=name, test_raw=raw, test_sheet=sheet)
    return with_source(lesson, source).but(holdout=Holdout())


def with_manual_splits(lesson: Lesson, splits: tuple[ManualSplit, ...]) -> Lesson:
    """Check and set manual splits that come from a link or a file, and so may name anything."""
    if not all(_fits(split, lesson.table) for split in splits):
        raise SettingsError(Message("saving.bad_choice"))
    return lesson.but(manual_splits=splits)


def _fits(split: ManualSplit, table: Table) -> bool:
    sizes = dict(enumerate(len(column.categories) for column in table.features))
    if not all(
        column in sizes and RIGHT <= answer < sizes[column] for column, answer in split.address
    ):
        return False
    return split.column is None or (
        split.column in sizes
        and all(0 <= value < sizes[split.column] for value in split.values)
        and isfinite(split.threshold or 0)
    )


def _keeps_indexes(before: Table, after: Table) -> bool:
    return len(before.features) == len(after.features) and all(
        (old.name, old.kind) == (new.name, new.kind)
        and all(a == b for a, b in zip(old.categories, new.categories, strict=False))
        for old, new in zip(before.features, after.features, strict=True)
    )


def _budget(table: Table, preset: Preset) -> int | None:
    """Return the default leaf budget. J48 has none, since it is meant to equal Weka's tree."""
    return LEAF_BUDGET if len(table) > LARGE_TABLE_ROWS and preset is not Preset.J48 else None
