import re

import pytest

from dtree_core.cli import main
from dtree_core.data.catalogue import samples
from dtree_core.locale import Language
from dtree_core.webpage import lecture, site
from tests.webpage.reading import chapters_of, text_of


@pytest.fixture
def small_site(monkeypatch):
    """Two samples, and two stops of the lecture. A browser's test has the whole lecture."""
    monkeypatch.setattr(site, "samples", lambda: {n: samples()[n] for n in ("loan", "dosage")})
    monkeypatch.setattr(lecture, "LECTURE_LINKS", dict([*lecture.LECTURE_LINKS.items()][2:4]))


@pytest.mark.usefixtures("small_site")
def test_every_page_is_in_both_languages_and_every_link_leads_to_one(tmp_path):
    folder = tmp_path / "new" / "site"
    for _ in range(2):  # it may be written over itself
        assert main(["site", str(folder)]) == 0
    pages = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
    names = ("index", "lecture", "loan", "dosage")
    assert set(pages) == {f"{name}{ending}" for name in names for ending in (".html", ".zh.html")}
    assert {
        link for page in pages.values() for link in re.findall(r'<a href="([^"]*)"', page)
    } == set(pages)
    assert "有自己的房子" in text_of(pages["loan.zh.html"])
    assert "有自己的房子" not in text_of(pages["loan.html"])
    assert list(chapters_of(pages["dosage.html"])) == ["boost"]


def test_the_index_lists_every_sample():
    index = site.index_html(Language.ZH)
    assert [name for name in samples() if f'href="{name}.zh.html"' not in index] == []


def test_another_site_is_not_written_over(tmp_path, capsys):
    (tmp_path / "index.html").write_text("My course")
    assert main(["site", str(tmp_path)]) == 2
    assert "belongs to another site" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["My course"]
