"""FILE may be a saved lesson, and flags then change it."""

from pathlib import Path

SAVED = Path(__file__).parents[1] / "saving" / "version_1.lesson.json"


def test_a_saved_lesson_keeps_its_own_split(dtree):
    assert dtree(f"fit {SAVED} --format json").json["nodes"][0]["feature"] == "年龄"


def test_flags_change_a_saved_lesson(dtree):
    assert len(dtree(f"fit {SAVED} --max-depth 1 --prune none --format json").json["nodes"]) == 4
    assert len(dtree(f"fit {SAVED} --alpha 99 --format json").json["nodes"]) == 1


def test_a_damaged_lesson_is_one_message(dtree, folder):
    (folder / "cut.json").write_bytes(SAVED.read_bytes()[:500])
    outcome = dtree("fit cut.json")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "damaged" in outcome.err
