"""One colour to a class, on every page, chart and export; and a scale for a numeric target."""

from dtree_core.data.table import ColumnSchema

# Okabe and Ito's colour-blind-safe set, then three of Paul Tol's. Past ten classes the colours
# repeat, which is why a class is always named as well.
CLASS_COLOURS = (
    "#E69F00",
    "#2B8CCB",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#7FCBF5",
    "#C9BC1F",
    "#7B68C8",
    "#8C8C8C",
    "#A8456F",
)
NUMBER_COLOUR = CLASS_COLOURS[1]  # for a regression tree, which has no classes

# From low to high: the middle of viridis, whose ends would be lost on a dark or a light ground.
VALUE_COLOURS = ("#5A4FA2", "#2F7DA0", "#1FA187", "#6CC24A", "#D9C51E")


def class_colour(index: int) -> str:
    return CLASS_COLOURS[index % len(CLASS_COLOURS)]


def value_colour(target: ColumnSchema, value: float) -> str:
    """Return the colour for `value`, by where it lies between the target's least and greatest."""
    low, high = float(target.distinct[0]), float(target.distinct[-1])
    position = (value - low) / (high - low) * (len(VALUE_COLOURS) - 1) if high > low else 0.0
    below = min(int(position), len(VALUE_COLOURS) - 2)
    return mixed(VALUE_COLOURS[below], VALUE_COLOURS[below + 1], position - below)


def mixed(base: str, other: str, share: float) -> str:
    """Return the colour that is `share` of `other`, and the rest `base`."""
    channels = zip(bytes.fromhex(base[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round((1 - share) * a + share * b) for a, b in channels).hex()
