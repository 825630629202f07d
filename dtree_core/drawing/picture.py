"""A tree as a picture: SVG, PNG, PDF, or the DOT source for Graphviz."""

import math
import unicodedata
from enum import StrEnum

import graphviz

from dtree_core.drawing import dot_markup
from dtree_core.drawing.dot import FONTS, display_graph, whole_graph
from dtree_core.drawing.dot_cards import INK, NOTE_SIZE, DotCards
from dtree_core.drawing.running import PICTURES
from dtree_core.errors import DrawingError
from dtree_core.evaluation.rates import Rates
from dtree_core.growing.training import Training
from dtree_core.locale import Language, Message, numbers
from dtree_core.tree import Tree

MAX_DRAWN_NODES = 300  # the rest are folded into stubs, except in DOT
PNG_DPI = 192  # sharp on a slide; a large tree gets less, to stay within the next two limits
MAX_PNG_PIXELS = 40_000_000
MAX_PNG_SIDE = 16_000
MAX_PDF_INCHES = 199  # PDF readers refuse a page beyond 200
OUTLINES = "svg:cairo"  # the format in which every glyph is drawn as a shape
PROBED_CHARACTERS = 200  # of a picture's Chinese, to tell whether there is a font for it


class PictureFormat(StrEnum):
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"
    DOT = "dot"

    @property
    def needs_fonts(self) -> bool:
        """Whether its letters are drawn on this computer, rather than by whoever opens it."""
        return self in (PictureFormat.PNG, PictureFormat.PDF)


def picture(
    tree: Tree,
    format: PictureFormat,
    language: Language,
    *,
    details: bool = False,
    decimals: int = numbers.DECIMALS,
    rates: Rates | None = None,
    waiting: frozenset[int] = frozenset(),
    distributions_of: Training | None = None,
) -> bytes:
    """Return the file's contents. `details` adds each node's impurity and class counts.

    With `rates`, each node gives its share of the rows, and each leaf its class's rate.
    The `waiting` nodes of a part-grown tree are drawn as open questions.
    With `distributions_of`, the training that grew the tree, each split shows its histogram.
    """
    whole_labels = format is PictureFormat.DOT
    cards = DotCards(language, details, decimals, whole_labels, rates, waiting, distributions_of)
    if format is PictureFormat.DOT:
        return str(whole_graph(tree, cards).source).encode()
    graph = display_graph(tree, cards, MAX_DRAWN_NODES)
    if format is PictureFormat.PNG:
        graph.graph_attr["dpi"] = str(_png_dpi(graph))
    if format is PictureFormat.PDF:
        graph.graph_attr["size"] = str(MAX_PDF_INCHES)
    return PICTURES.run_dot(graph.source, format.value)


def caveats(tree: Tree, format: PictureFormat, language: Language) -> list[Message]:
    """What to tell whoever asks for this picture: that it is folded, or that it lacks a font."""
    found = []
    if format is not PictureFormat.DOT and len(tree) > MAX_DRAWN_NODES:
        found.append(Message("export.folded", n=len(tree), limit=MAX_DRAWN_NODES))
    if format.needs_fonts and lacks_font(tree, language):
        found.append(Message("export.lacks_font"))
    return found


def lacks_font(tree: Tree, language: Language) -> bool:
    """Whether a PNG or PDF of this tree would show boxes for Chinese, Japanese or Korean.

    Its characters are drawn as outlines, and counted. One that has a font takes one glyph; one
    that has none takes several, the digits of its code in a box.
    """
    asked = [
        tree.schema.features[index] for index in set(tree.arrays.nodes["column"][tree.is_split])
    ]
    words = [
        word
        for column in (tree.schema.target, *asked)
        for word in (column.name, *column.categories)
    ]
    ours = Message("labels.folded", n=2).text(language)  # stands for all our own wording
    letters = filter(str.isalpha, dict.fromkeys(ours + "".join(words)))
    wide = [letter for letter in letters if unicodedata.east_asian_width(letter) == "W"]
    text = "".join(wide[:PROBED_CHARACTERS])
    if not text:
        return False
    probe = graphviz.Digraph()
    probe.node("probe", dot_markup.label(dot_markup.words(text, NOTE_SIZE, INK)), fontname=FONTS)
    try:
        return PICTURES.run_dot(probe.source, OUTLINES).count(b"<use ") != len(text)
    except DrawingError:  # macOS's Graphviz has no cairo, and macOS always has such fonts
        return False


def _png_dpi(graph: graphviz.Digraph) -> int:
    # The `plain` format opens with "graph scale width height", in inches and without the padding.
    _, _, *size = PICTURES.run_dot(graph.source, "plain").partition(b"\n")[0].split()
    width, height = (float(inches) + 2 * float(graph.graph_attr["pad"]) for inches in size)
    by_area = math.sqrt(MAX_PNG_PIXELS / (width * height))
    return int(min(PNG_DPI, by_area, MAX_PNG_SIDE / max(width, height)))
