"""The main journey in Firefox, on credit_card: 6 leaves, 3 from α = 1.245 and 1 from 3.090."""

import pygraphviz

from dtree_core.folders import SAMPLE_FOLDER
from tests.browser.driver import FAULTS
from tests.browser.firefox import HOME, RIGHT_ARROW, find_firefox, firefox, until
from tests.needs import needs


def states(tab):
    return tab.each("[data-node]", "(node) => node.dataset.state")


def go_to(tab, page):
    tab.click(f".st-key-navigation a[href*='{page}']")
    until(lambda: tab.each(f".st-key-{page}_canvas", "() => true"))
    tab.settle()


def test_upload_step_drag_alpha_and_export(address, tmp_path):
    needs(find_firefox() is not None, "Firefox")
    homework = tmp_path / "homework.csv"
    homework.write_bytes((SAMPLE_FOLDER / "credit_card.csv").read_bytes())
    with firefox(tmp_path) as tab:
        tab.open(address)
        tab.upload(homework)
        until(lambda: "homework" in "".join(tab.each(".st-key-current", "(it) => it.textContent")))
        tab.settle()

        go_to(tab, "grow")
        tab.press(HOME)
        until(lambda: states(tab) == ["waiting"])
        while len(states(tab)) == 1:
            tab.press(RIGHT_ARROW)
            tab.settle()
        assert sorted(states(tab)) == ["split", "waiting", "waiting"]
        assert tab.each(".canvas .picture", FAULTS) == [[]]

        go_to(tab, "prune")
        assert states(tab).count("leaf") == 6
        tab.drag("[data-testid=alpha]", 0.01, 0.3, 0.66)
        until(lambda: tab.each("[data-testid=alpha-value]", "(it) => it.value") == ["1.245"])
        tab.settle()
        assert states(tab).count("leaf") == 3

        tab.click(".st-key-export button")
        until(lambda: tab.each(".st-key-export_lesson button", "() => true"))
        tab.settle()
        tab.click(".st-key-export_dot button")
        exported = tmp_path / "homework-tree.dot"
        dot = until(lambda: exported.exists() and exported.read_text(encoding="utf-8"))
        graph = pygraphviz.AGraph(string=dot)
        assert [graph.out_degree(node) for node in graph].count(0) == 3
        assert tab.errors + tab.each("[data-testid=stException]", "(it) => it.textContent") == []
