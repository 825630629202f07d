"""A tree as a Python file that needs only the standard library.

The tree is a table of nodes with a loop to walk it. Nested `if`s could not divide a row with a
gap, and Python refuses them beyond 100 levels. Users' text enters by `repr` and no other way.
"""

import math
from collections.abc import Iterable
from pathlib import Path
from string import Template

from dtree_core.data.table import ColumnSchema, Quantity
from dtree_core.locale import Language, Message, wording
from dtree_core.tree import NONE, Node, Shape, Tree
from dtree_core.tree.split import branch_of

TEMPLATE = Path(__file__).with_suffix(".txt")
NOTE = "code_"  # these entries of `rules.toml` are the file's comments

CLASSIFY = """\
CLASSES = $classes
TIE = $tie  # $tie_note


def predict(row):
    shares = class_shares(row)
    return next(name for name in CLASSES if shares[name] >= max(shares.values()) - TIE)


def class_shares(row):
    shares = dict.fromkeys(CLASSES, 0.0)
    for leaf, share in leaves(row):
        for name, part in leaf.answer.items():
            shares[name] += share * part
    return shares
"""
REGRESS = """

def predict(row):
    return sum(share * leaf.answer for leaf, share in leaves(row))
"""


def python_function(tree: Tree, language: Language = Language.EN) -> str:
    """Source code whose `predict(row)` takes a mapping from column names to values."""
    schema = tree.schema
    asked = sorted(set(tree.arrays.nodes["column"][tree.is_split].tolist()))
    seen = "".join(
        f"\n    {column.name!r}: {_names(column, schema.seen[index].nonzero()[0])},"
        for index in asked
        if not (column := schema.features[index]).is_numeric
    )
    entries = (name for name in wording("rules") if name.startswith(NOTE))
    notes = {name.removeprefix(NOTE): Message(f"rules.{name}").text(language) for name in entries}
    template = TEMPLATE.read_text(encoding="utf-8").rstrip()
    template = template.replace("$ending", CLASSIFY if schema.classes else REGRESS)
    return Template(template).substitute(
        notes,
        nodes="\n".join(f"    {node.id}: ({node.weight!r}, {_source(node)})," for node in tree),
        root=tree.root.id,
        seen=f"{seen}\n" if seen else "",
        dates=[column.name for column in schema.features if column.quantity is Quantity.DATE],
        times=[column.name for column in schema.features if column.quantity is Quantity.TIME],
        classes=list(schema.classes),
        slack=schema.slack,
        tie=schema.tie,
    )


def _source(node: Node) -> str:
    split, feature, classes = node.split, node.feature, node.tree.schema.classes
    if split is None or feature is None:
        output = node.tree.outputs[node.id].tolist()
        shares = {name: share for name, share in zip(classes, output, strict=False) if share}
        return f"Leaf({shares or output[0]!r})"
    children = [child.id for child in node.children]
    filled = branch_of(split, math.nan, node.tree.schema.slack)
    rest = "" if filled == NONE else f", if_blank={children[filled]}"
    if split.shape is Shape.MULTIWAY:
        names = [feature.categories[index] for index in split.values]
        return f"Which({feature.name!r}, {dict(zip(names, children, strict=True))!r}{rest})"
    sides = f"yes={children[0]}, no={children[1]}{rest}"
    if split.shape is Shape.THRESHOLD:
        return f"AtMost({feature.name!r}, {split.threshold!r}, {sides})"
    return f"OneOf({feature.name!r}, {_names(feature, split.values)}, {sides})"


def _names(column: ColumnSchema, indexes: Iterable[int]) -> str:
    """A set, written in the table's order so that the same tree always gives the same file."""
    return "{" + ", ".join(repr(column.categories[index]) for index in indexes) + "}"
