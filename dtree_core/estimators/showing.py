"""How a tree shows itself in Python, whether it was grown here or by scikit-learn."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import cast

import pandas as pd

from dtree_core.display import Display
from dtree_core.drawing.picture import PictureFormat, picture
from dtree_core.estimators.parameters import one_of, switch, whole
from dtree_core.explaining.candidates import score_node
from dtree_core.export.json_output import MEASURE_FIELDS, Json, node_document
from dtree_core.export.tree_text import tree_text
from dtree_core.fitted import GivenTree
from dtree_core.locale import Language, Message
from dtree_core.options import check_range
from dtree_core.tree import Tree
from dtree_core.webpage.chapter import Options
from dtree_core.webpage.limits import IN_NOTEBOOK
from dtree_core.webpage.notebook import Html

# The fields of a candidate in `dtree explain --format json`, for a node that has no candidates.
CANDIDATE_FIELDS = (
    *("feature", "threshold", "values"),
    *MEASURE_FIELDS,
    *("known_share", "score", "eligible", "reason", "chosen"),
)


class ShownTree(ABC):
    """The methods that show a tree as text, a picture or a page, and list its candidates."""

    @property
    @abstractmethod
    def _final_tree(self) -> Tree:
        """The tree after any pruning."""

    @property
    @abstractmethod
    def _given(self) -> GivenTree:
        """The grown tree, with its rows and its pruning."""

    @property
    def _ids(self) -> Sequence[int]:
        """The id that the user knows each node by."""
        return range(len(self._final_tree.parents))

    @property
    def _notes(self) -> Sequence[Message]:
        """What its page says about it."""
        return ()

    def get_depth(self) -> int:
        """The most tests between the root and a leaf."""
        return self._final_tree.depth

    def get_n_leaves(self) -> int:
        """An empty branch does not count."""
        return self._final_tree.n_leaves

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """Every split that was tried at a node as the tree grew, with all of its scores.

        `to_text(details=True)` shows the nodes' ids, which pruning does not change.
        """
        given = self._given
        check_range("node", whole("node", node), 0, len(given.grown) - 1)
        document = node_document(score_node(given.grown[self._ids.index(node)], given.training))
        found = cast(list[Json], document["candidates"])
        return pd.DataFrame(found, columns=None if found else list(CANDIDATE_FIELDS))

    def to_text(self, *, details: bool = False, lang: str = "en") -> str:
        """A branch to a line. `details` adds each node's id, impurity and class counts."""
        return tree_text(
            self._final_tree, one_of(Language, "lang", lang), details=details, ids=self._ids
        )

    def to_svg(
        self, *, details: bool = False, distributions: bool = False, lang: str = "en"
    ) -> str:
        """The tree as a picture. A large tree's lightest branches are folded.

        `distributions` adds to each split a histogram of its column, with the cut marked.
        """
        tree, language = self._final_tree, one_of(Language, "lang", lang)
        rows = self._given.training if distributions else None
        svg = picture(tree, PictureFormat.SVG, language, details=details, distributions_of=rows)
        return svg.decode()

    def to_html(self, *, rows: bool = True, details: bool = False, lang: str = "en") -> Html:
        """The tree as one HTML file's text: every step with its working, and the α slider.

        It holds training rows, unless `rows` is False. A large tree is cut short, and says where.
        """
        display = Display(one_of(Language, "lang", lang), details=details)
        return self._page(Options(display, has_rows=switch("rows", rows)))

    def _in_notebook(self) -> dict[str, str]:
        return self._page(Options(limits=IN_NOTEBOOK))._repr_mimebundle_()

    def _page(self, options: Options) -> Html:
        from dtree_core.webpage.page import tree_page  # slow to import

        given, display = self._given, options.display
        html = Html(tree_page(given, given.table.target.name, options, self._notes).html())
        html.label = repr(self)
        html.picture = self.to_svg(details=display.details, lang=display.language)
        return html
