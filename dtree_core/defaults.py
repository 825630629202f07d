"""The lesson that the app starts from. All of it is on screen, and can be changed there."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from math import inf
from typing import Any

from dtree_core.books import Book
from dtree_core.data.catalogue import samples
from dtree_core.data.holdout import Holdout
from dtree_core.data.source import Source
from dtree_core.data.table import Table
from dtree_core.ensembles.boosting.settings import Booster, BoostSettings
from dtree_core.growing.manual import ManualSplit
from dtree_core.growing.settings import Preset, Settings, default_preset, preset_settings
from dtree_core.lesson import Lesson
from dtree_core.locale import Language
from dtree_core.options import options_of
from dtree_core.pruning.settings import Method, Pruning, default_method

# A smaller table is likely homework, so every row trains and the book's numbers come out.
REAL_DATA_ROWS = 100
HELD_OUT_SHARE = 0.3
# A larger table gets a tree that a person can still explore.
LARGE_TABLE_ROWS = 5_000
LEAF_BUDGET = 200
# The small tree that a spreadsheet opens on has at most this many, before pruning.
SMALL_TREE_LEAVES = 20


def opening_lesson(source: Source, book: Book | None = None) -> Lesson:
    """Return the lesson that an upload opens on: as suggested and, for real data, a small tree."""
    lesson = with_book(first_lesson(source.as_suggested()), book)
    return small(lesson) if is_spreadsheet(lesson.source) else lesson


def is_textbook(table: Table) -> bool:
    """Whether the table is small enough to be an exercise, whose every row is worth listing."""
    return table.n_lines < REAL_DATA_ROWS


def is_spreadsheet(source: Source) -> bool:
    """Whether this is someone's own data, rather than a sample or their homework."""
    return not source.is_sample and not is_textbook(source.reading.table)


def first_lesson(source: Source) -> Lesson:
    """Return the lesson with the textbook's full tree."""
    table = source.table
    preset, is_real = default_preset(table.task), not is_textbook(table)
    # A branch for each of very many values would not fit the budget, and leave a single leaf.
    if max(len(column.categories) for column in table.features) > (_budget(table, preset) or inf):
        preset = Preset.CART
    settings = replace(
        preset_settings(preset, table.task),
        ignore_slivers=is_real,
        max_leaf_nodes=_budget(table, preset),
    )
    holds_out = is_real and not table.has_counts
    return Lesson(source, settings, Holdout(HELD_OUT_SHARE if holds_out else 0.0))


@cache
def sample_lesson(sample_id: str) -> Lesson:
    """A sample under its book's conventions."""
    sample = samples()[sample_id]
    lesson = first_lesson(Source.of_sample(sample))
    lesson = lesson.but(settings=replace(lesson.settings, book=sample.book))
    lesson = with_preset(lesson, Preset(sample.preset))
    lesson = lesson.but(
        settings=replace(lesson.settings, **_typed(Settings, sample.settings)),
        pruning=replace(lesson.pruning, **_typed(Pruning, sample.pruning_options)),
    )
    if sample.boosting:
        chosen = {**sample.boosting, "method": Booster(sample.boosting["method"])}
        lesson = lesson.but(boosting=BoostSettings(**chosen))
    if sample.held_out:
        lesson = lesson.but(holdout=Holdout(numbers=sample.held_out))
    if sample.root_split:
        names = [column.name for column in lesson.table.features]
        lesson = lesson.but(manual_splits=(ManualSplit((), names.index(sample.root_split)),))
    return with_method(lesson, Method(sample.pruning)) if sample.pruning else lesson


def with_readable_names(lesson: Lesson, language: Language) -> Lesson:
    """Return the lesson as the app shows it: a sample's cryptic names are put into words."""
    source = lesson.source
    if not (source.sample and source.sample.names) or source.names_in is language:
        return lesson
    if source.test_raw is not None:  # a visitor's own file, which no shared cache may hold
        return _named(lesson, language)
    return _named_for_everyone(lesson, language)


def _named(lesson: Lesson, language: Language) -> Lesson:
    return lesson.but(source=replace(lesson.source, names_in=language))


_named_for_everyone = lru_cache(maxsize=16)(_named)  # so that a class grows each tree once


def in_english_for(lesson: Lesson, language: Language) -> Lesson:
    """Return a Chinese sample under its English labels, if the reader's language is English."""
    sample = lesson.source.sample
    if language is Language.EN and sample and sample.english:
        return lesson.but(source=replace(lesson.source, in_english=True))
    return lesson


def with_preset(lesson: Lesson, preset: Preset) -> Lesson:
    """The same lesson under another algorithm, with the conventions of its book, if it has one."""
    table, before = lesson.table, lesson.settings
    settings = before.with_preset(preset, table.task)
    if before.max_leaf_nodes == _budget(table, before.preset):
        settings = replace(settings, max_leaf_nodes=_budget(table, preset))
    settings = replace(settings, **_conventions(settings, lesson.source))
    pruning = lesson.pruning
    if pruning.method is default_method(before.preset):
        pruning = replace(pruning, method=default_method(preset))
    return lesson.but(settings=settings, pruning=pruning)


def with_book(lesson: Lesson, book: Book | None) -> Lesson:
    """Return the lesson under another book. Its conventions replace those of the old book."""
    before = lesson.settings
    if book is before.book:
        return lesson
    settings, plain = replace(before, book=book), preset_settings(before.preset, lesson.table.task)
    undone = {name: getattr(plain, name) for name in _conventions(before, lesson.source)}
    changes = undone | _conventions(settings, lesson.source)
    return lesson.but(settings=replace(settings, **changes))


def afresh(lesson: Lesson, source: Source) -> Lesson:
    """Return `first_lesson` for a source, in the book that `lesson` follows."""
    return with_book(first_lesson(source), lesson.settings.book)


def _conventions(settings: Settings, source: Source) -> dict[str, Any]:
    """Return the switches of the book for this algorithm, and those of a sample from that book."""
    sample, found = source.sample, dict(settings.style.conventions.get(settings.preset, {}))
    suits = sample and settings.preset in (sample.preset, Preset.ID3, Preset.C45)
    if sample and suits and settings.book is sample.book:
        found |= sample.switches
    return _typed(Settings, found)


def _typed(record: type, values: Mapping[str, object]) -> dict[str, Any]:
    return {name: options_of(record)[name].kind(value) for name, value in values.items()}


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
    full = afresh(lesson, lesson.source)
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


def _budget(table: Table, preset: Preset) -> int | None:
    """Return the default leaf budget. J48 has none, since it is meant to equal Weka's tree."""
    return LEAF_BUDGET if table.n_lines > LARGE_TABLE_ROWS and preset is not Preset.J48 else None
