import re
from pathlib import Path
from string import Formatter

import pytest

from dtree_core import locale
from dtree_core.locale import Language, Message, wording

FOLDER = Path(locale.__file__).parent
TOPICS = sorted(file.stem for file in FOLDER.glob("*.toml"))


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("topic", TOPICS)
def test_every_entry_has_both_languages_with_the_same_placeholders(topic):
    for entry, templates in wording(topic).items():
        assert set(templates) == {"en", "zh"}, entry
        assert all(templates.values()), entry
        assert placeholders(templates["en"]) == placeholders(templates["zh"]), entry


def test_every_key_that_the_code_spells_out_has_wording():
    root = FOLDER.parents[1]
    files = [root / "app.py", *root.glob("pages/**/*.py"), *root.glob("dtree_core/**/*.py")]
    code = "\n".join(file.read_text(encoding="utf-8") for file in files)
    keys = re.findall(r'\b(?:Message|say)\(\s*"(\w+)\.(\w+)"', code)
    assert keys
    assert [(topic, entry) for topic, entry in keys if entry not in wording(topic)] == []


@pytest.mark.parametrize(("n", "text"), [(1, "1 row"), (1209, "1,209 rows"), (1.25, "1.25 rows")])
def test_english_counts_agree_with_their_noun(n, text):
    assert Message("labels.rows", n=n).text(Language.EN) == text


def test_lists_are_joined_in_each_languages_way():
    tie = Message("sentences.tie_leftmost", names=("a", "b", "c"), score="1")
    assert tie.text(Language.EN).startswith("a, b and c ")
    assert tie.text(Language.ZH).startswith("a、b、c ")


def test_braces_in_users_text_are_not_placeholders():
    assert "{label}{0}" in Message("sentences.says", label="{label}{0}").text(Language.EN)
