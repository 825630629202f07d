"""The Working tab: the deciding line, the branch-by-class counts, and every formula."""

from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from dtree_core.display import Display
from dtree_core.explaining.blocks import Formulas
from dtree_core.explaining.branches import branches_of, whole
from dtree_core.explaining.candidates import Candidate, NodeScores
from dtree_core.explaining.formula import Formula
from dtree_core.explaining.measures import working_title
from dtree_core.explaining.node_working import node_working
from dtree_core.explaining.tables import NamedRows, counts_table, named_branches, named_gaps
from dtree_core.explaining.working import deciding_formula, working
from dtree_core.locale import Message, numbers
from dtree_core.views.panels.candidates import shown_measures
from dtree_core.views.tables import counts_html


@dataclass(frozen=True)
class WorkingTab:
    """Its formulas are still to be typeset: the app does that by KaTeX, and a file by MathML."""

    deciding: Formula | None
    counts: Markup | None  # None at a node with no rows
    sections: list[Formulas]


def working_tab(
    node_scores: NodeScores, picked: Candidate | None, display: Display, least_gaps: int = 1
) -> WorkingTab:
    """Return the picked candidate's working or, if there is none, the node's own.

    Its counts list the rows with a gap apart, if there are at least `least_gaps` of them.
    """
    decimals, shown = display.decimals, shown_measures(node_scores, display)
    groups = [NamedRows(node_scores.symbols.rows, Message("grow.all"), whole(node_scores))]
    deciding, corner = None, ""
    if picked is None:
        sections = [Formulas(node_working(node_scores, shown, decimals))]
    else:
        branches = branches_of(picked)
        gaps = named_gaps(branches) if len(branches.gaps.indexes) >= least_gaps else []
        groups = named_branches(branches) + gaps + groups
        deciding, corner = deciding_formula(picked, decimals), working_title(picked)
        sections = working(picked, decimals, also=shown)
    if not len(node_scores.rows):
        return WorkingTab(deciding, None, sections)
    counts = counts_table(groups, partial(numbers.measure, decimals=decimals), with_means=True)
    html = counts_html(counts, node_scores.table.classes, display.language, corner)
    return WorkingTab(deciding, html, sections)
