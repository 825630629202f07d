"""The root of a sample, or of made-up columns, scored by the scorer that grows every tree."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from dtree_core.arrays import Ints
from dtree_core.data.catalogue import samples
from dtree_core.data.source import Source
from dtree_core.data.table import Column, Kind, Role, Table
from dtree_core.explaining.candidates import Candidate, Examination, examine
from dtree_core.explaining.formula import Formula
from dtree_core.explaining.working import working
from dtree_core.growing.settings import Settings
from dtree_core.lesson import Lesson
from dtree_core.locale import Language


def sample_table(sample_id: str, language: Language) -> Table:
    source = Source.of_sample(samples()[sample_id])
    return replace(source, in_english=language is Language.EN).table


def root_of(table: Table) -> Examination:
    """Under ID3, with every row."""
    return examine(Lesson(Source.of_table(table), Settings(max_depth=1)).grown.root)


def with_features(table: Table, groupings: Iterable[Ints]) -> Table:
    """The table's target beside made-up columns, each giving every row's branch from 0."""
    features = (
        Column(str(place), Kind.CATEGORICAL, Role.FEATURE, each.astype(np.float64), _names(each))
        for place, each in enumerate(groupings)
    )
    return replace(table, columns=(*features, table.target))


def formulas(candidate: Candidate, *names: str) -> list[Formula]:
    """The lines of a candidate's working that have these names on their left."""
    lines = (formula for section in working(candidate).sections for formula in section.formulas)
    by_name = {formula.text.partition(" = ")[0]: formula for formula in lines}
    return [by_name[name] for name in names]


def _names(grouping: Ints) -> tuple[str, ...]:
    return tuple(map(str, range(grouping.max() + 1)))
