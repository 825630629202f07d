"""A cryptic sample has readable names on screen, and its own everywhere else."""

import pytest

from dtree_core.data.catalogue import samples
from dtree_core.defaults import sample_lesson, with_readable_names
from dtree_core.locale import Language
from dtree_core.saving.file import lesson_bytes
from dtree_core.saving.link import link_of
from pages.parts.shell.export_menu import python_of
from pages.parts.shell.exports import finished
from pages.parts.shell.page import Page
from tests.app.screen import rerun, words

CRYPTIC = [sample.id for sample in samples().values() if sample.names and not sample.english]


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("sample", CRYPTIC)
def test_every_column_is_named_and_nothing_else_changes(sample, language):
    plain = sample_lesson(sample)
    named = with_readable_names(plain, language)
    for before, after in zip(plain.table.columns, named.table.columns, strict=True):
        assert before.name != after.name
        assert len(set(after.categories)) == len(before.categories)
    assert len({column.name for column in named.table.columns}) == len(named.table.columns)
    assert (link_of(named), lesson_bytes(named)) == (link_of(plain), lesson_bytes(plain))
    assert python_of(finished(named), language) == python_of(finished(plain), language)


def test_a_link_uses_the_files_names_and_the_screen_follows_the_language(run_page):
    app = run_page(Page.GROW.script, sample="diabetes", ignore="age", step="2", lang="en")
    assert "whether Glucose ≤ 154.5" in words(app)
    assert [name for name in ("plas", "tested_", "Age") if name in words(app)] == []
    session = app.session_state.session
    session.show_as(language=Language.ZH)
    rerun(app)
    assert "“血糖 ≤ 154.5”划分" in words(app)
    assert session.history.earlier == []  # there is nothing to undo
