"""The example notebook runs, in a real kernel."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[1] / "examples" / "trees.ipynb"


def test_it_shows_three_pages_and_saves_one(tmp_path):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)  # each would be 200 KB
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {output.output_type for output in outputs} == {"execute_result"}  # so no warning
    pages = [output.data for output in outputs if "<iframe" in output.data["text/html"]]
    assert [set(page) for page in pages] == [{"text/html", "image/svg+xml", "text/plain"}] * 3
    assert "本文件不含样本" in (tmp_path / "tree.html").read_text(encoding="utf-8")
