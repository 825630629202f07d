"""The flags and their help keep up with the records that they fill."""

import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

from dtree_core import cli
from dtree_core.cli.commands.fit import TreeFormat
from dtree_core.cli.flags import OPTIONS
from dtree_core.data.options import ReadOptions
from dtree_core.drawing.picture import PictureFormat
from dtree_core.growing.settings import Settings
from dtree_core.locale.monospace import width
from dtree_core.options import Section
from dtree_core.pruning.settings import Method, Pruning

MANUAL = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")
TERMINAL_WIDTH = 80
COMMANDS = cli._parser("--help").commands


@pytest.mark.parametrize(
    ("record", "sections"),
    [
        (ReadOptions, (Section.COLUMNS, Section.READING)),
        (Settings, (Section.ALGORITHM, Section.LIMITS)),
        (Pruning, (Section.PRUNING,)),
    ],
)
def test_every_field_has_a_flag(record, sections):
    filled = [flag.attribute for flag in OPTIONS.values() if flag.section in sections]
    assert sorted(filled) == sorted({field.name for field in fields(record)} - {"edition"})


def test_fit_writes_every_picture_format():
    assert set(PictureFormat) <= set(TreeFormat)


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_help_covers_every_flag_in_both_languages(dtree, command):
    english, chinese = dtree(f"{command.name} --help"), dtree(f"{command.name} -h --lang=zh")
    flags = [each for each in command.params if each.param_type_name == "option"]
    for page in (english, chinese):
        assert page.status == 0
        assert all(flag.opts[0][2:] in page.out for flag in flags)
        assert max(map(width, page.out.splitlines())) <= TERMINAL_WIDTH
    assert re.search("[一-鿿]", chinese.out)
    assert command.name in dtree("--lang zh --help").out


def test_a_switch_of_the_preset_can_be_turned_off(dtree):
    lesson = "fit watermelon_2.csv --preset j48 --no-release8 --criterion gain --prune none"
    assert "(0)" in dtree(lesson).out
    without = dtree(f"{lesson} --no-empty-branches").out
    assert without.splitlines() == [x for x in dtree(lesson).out.splitlines() if "(0)" not in x]


def test_column_flags_repeat(dtree):
    out = dtree("fit play_tennis.csv --ignore Outlook --ignore Wind --ignore Temperature").out
    assert out == "Humidity = High: No (7, 3 wrong)\nHumidity = Normal: Yes (7, 1 wrong)\n"


@pytest.mark.parametrize("line", re.findall(r"^dtree ((?:inspect|fit|explain) .*)", MANUAL, re.M))
def test_the_manuals_examples_run(dtree, line):
    assert dtree(shlex.join(shlex.split(line.replace("sample_data/", ""), True))).status == 0


@pytest.mark.parametrize(
    "flags", ["fit --max-depth 1", "fit --alpha 9", "explain --node 1", "explain --decimals 5"]
)
def test_full_width_digits_are_read_as_digits(dtree, flags):
    command = flags.split()[0]
    full_width = flags.translate(str.maketrans("159", "１５９"))
    usual, plain, wide = (dtree(f"{each} golf.csv") for each in (command, flags, full_width))
    assert wide == plain != usual
    assert wide.status == 0


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_names_every_pruning_method(dtree, language):
    page = dtree(f"fit --help --lang {language}").out
    entry = page.partition("  --prune METHOD")[2].partition("  --alpha")[0]
    assert [method for method in Method if method not in "".join(entry.split())] == []
