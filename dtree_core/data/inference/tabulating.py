"""From named columns of text to a learning problem: a target, features, and their kinds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtree_core import progress
from dtree_core.data import limits
from dtree_core.data.formats.grid import NOTHING_DECLARED, READING, Declared
from dtree_core.data.inference import kinds
from dtree_core.data.inference.cells import GAP_MARKS, tidy
from dtree_core.data.inference.identifiers import is_identifier
from dtree_core.data.inference.kinds import Encoded
from dtree_core.data.inference.parsing import ColumnParser, ParsedColumn
from dtree_core.data.inference.quantities import Convention
from dtree_core.data.inference.target import encode_target
from dtree_core.data.options import GUESS_EVERYTHING, DecimalMark, ReadOptions
from dtree_core.data.quoting import quoted, some
from dtree_core.data.table import Kind, Role, Table
from dtree_core.data.texts import Texts
from dtree_core.errors import DataError
from dtree_core.locale import Message

LISTED_NAMES = 30  # in a message about a name that is not among them


@dataclass(frozen=True)
class Tabulation:
    table: Table
    conventions: Mapping[str, Convention]
    identifiers: tuple[str, ...]  # the columns set aside because they only name their rows
    notices: tuple[Message, ...]


def tabulate(
    columns: Mapping[str, Sequence[str]],
    options: ReadOptions = GUESS_EVERYTHING,
    likely_decimal: DecimalMark = DecimalMark.POINT,
    declared: Declared = NOTHING_DECLARED,
) -> Tabulation:
    """Type and encode columns of equal length.

    `likely_decimal` decides what `1,234` is when nothing else in the table does.
    `declared` is what the file itself says of its columns, which only `options` overrule.
    """
    _check_shape(columns)
    _check_names(list(columns), options)
    parser = ColumnParser(columns, options, likely_decimal)
    options = with_declared_roles(options, declared, columns)
    name = options.target or last_usable(columns, options)
    options = _with_declared_kinds(options, declared.kinds, columns, target=name)
    target, kept = encode_target(parser.parse(name, columns[name]), options)

    others: list[ParsedColumn] = []
    for name, texts in columns.items():
        progress.report(READING, len(others) / len(columns))
        if name != target.column.name:
            kept_texts = texts if kept.all() else Texts.of(texts).take(np.flatnonzero(kept))
            others.append(parser.parse(name, kept_texts))
    wanted = [parsed for parsed in others if parsed.name not in options.ignore]
    empty = [parsed.name for parsed in wanted if not parsed.cells.spellings]
    usable = [parsed for parsed in wanted if parsed.name not in empty]
    row_names = _identifier_names(usable, options)
    identifiers = tuple(name for name in row_names if name not in options.use)
    ignored = {*options.ignore, *empty, *identifiers}
    if all(parsed.name in ignored for parsed in others):
        raise DataError(Message("reading.no_features", target=quoted(target.column.name)))

    notices = [Message("reading.identifier", column=quoted(name)) for name in identifiers]
    if empty:
        notices.append(Message("reading.empty_columns", columns=some(empty)))
    encoded = {target.column.name: target}
    for parsed in others:
        progress.report(READING, 1.0)
        role = Role.IGNORED if parsed.name in ignored else Role.FEATURE
        encoded[parsed.name] = _encode_feature(parsed, role, parsed.name in row_names, options)
        if role is Role.FEATURE:
            notices += encoded[parsed.name].notices
    table = Table(tuple(encoded[name].column for name in columns), np.flatnonzero(kept) + 1)
    conventions = {name: each.convention for name, each in encoded.items()}
    notices += kinds.doubtful_gaps_notices([*table.features, table.target])
    return Tabulation(table, conventions, identifiers, (*target.notices, *notices))


def _check_shape(columns: Mapping[str, Sequence[str]]) -> None:
    rows = max(map(len, columns.values()), default=0)
    if not columns:
        raise DataError(Message("reading.empty"))
    if len(columns) == 1:
        raise DataError(Message("reading.one_column"))
    if not rows:
        raise DataError(Message("reading.header_only"))
    limits.check_shape(rows, len(columns))


def _check_names(names: Sequence[str], options: ReadOptions) -> None:
    for name in options.named_columns:
        if name not in names:
            known = some(names, LISTED_NAMES)
            raise DataError(Message("reading.unknown_column", name=quoted(name), columns=known))
    for name in names:
        if name in options.categorical and name in options.numeric:
            raise DataError(Message("reading.two_kinds", column=quoted(name)))
        if name in options.ignore and name in (options.target, *options.use):
            raise DataError(Message("reading.two_roles", column=quoted(name)))


def last_usable(columns: Mapping[str, Sequence[str]], options: ReadOptions) -> str:
    """Return the target when none is named: the last column that is neither empty nor ignored."""
    for name in reversed(list(columns)):
        if name not in options.ignore and _has_values(columns[name]):
            return name
    raise DataError(Message("reading.no_usable_column"))


def _has_values(texts: Sequence[str]) -> bool:
    return not GAP_MARKS.issuperset(map(tidy, texts))


def with_declared_roles(
    options: ReadOptions, declared: Declared, names: Collection[str]
) -> ReadOptions:
    """Return `options` with the target and the ignored columns that the file itself gives."""
    if (
        options.target is None
        and declared.target in names
        and declared.target not in options.ignore
    ):
        options = replace(options, target=declared.target)
    for name in declared.ignored:
        if name in names and name not in (options.target, *options.use):
            options = options.with_role(name, Role.IGNORED)
    return options


def _with_declared_kinds(
    options: ReadOptions,
    declared: Mapping[str, Kind],
    columns: Mapping[str, Sequence[str]],
    target: str,
) -> ReadOptions:
    stated = {*options.categorical, *options.numeric}
    if options.task:
        stated.add(target)
    for name, kind in declared.items():
        if name not in stated and _has_values(columns.get(name, ())):
            options = options.with_kind(name, kind)
    return options


def _identifier_names(features: Sequence[ParsedColumn], options: ReadOptions) -> list[str]:
    """Return the identifier columns' names, or none if ignoring them would leave no feature."""
    names = [parsed.name for parsed in features if is_identifier(parsed)]
    leaves_nothing = len(names) == len(features) and set(names).isdisjoint(options.use)
    return [] if leaves_nothing else names


def _encode_feature(parsed: ParsedColumn, role: Role, is_id: bool, options: ReadOptions) -> Encoded:
    if parsed.name in options.numeric:
        return kinds.as_numeric(parsed, role)
    if parsed.name in options.categorical or is_id:
        return kinds.as_categorical(parsed, role, options.keep_case)
    if kinds.feature_kind(parsed) is Kind.NUMERIC:
        return kinds.as_numeric(parsed, role)
    encoded = kinds.as_categorical(parsed, role, options.keep_case)
    return replace(encoded, notices=(*kinds.nearly_numeric_notices(parsed), *encoded.notices))
