"""What other people's scripts, links and files rely on.

`first_release.json` came from running the first release, 0.1.0. Never make it again from later
code: a difference from it is a broken promise. JSON may gain fields, and commands may gain flags.
"""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from pytest import approx

import dtree_core
from dtree_core import cli
from dtree_core.export.json_output import code
from dtree_core.folders import SAMPLE_FOLDER
from dtree_core.growing.records import Rejection
from dtree_core.saving import VERSION
from dtree_core.saving.file import lesson_bytes
from dtree_core.saving.link import link_of, open_link
from dtree_core.tree import Shape, StopReason

RELEASED = json.loads(Path(__file__).with_name("first_release.json").read_bytes())


def assert_holds(found, released, where=""):
    """Assert that `found` has every released key and value, with floats compared approximately."""
    if isinstance(released, dict):
        assert found.keys() >= released.keys(), where
        for key in released:
            assert_holds(found[key], released[key], f"{where}.{key}")
    elif isinstance(released, list):
        assert len(found) == len(released), where
        for index, each in enumerate(released):
            assert_holds(found[index], each, f"{where}[{index}]")
    else:
        assert found == (approx(released) if isinstance(released, float) else released), where


@pytest.mark.parametrize("line", RELEASED["outputs"])
def test_a_command_prints_what_it_did(line, monkeypatch, capfd):
    monkeypatch.chdir(SAMPLE_FOLDER)
    assert cli.main(line.split()) == 0
    out = capfd.readouterr().out
    assert_holds(json.loads(out) if "--format json" in line else out, RELEASED["outputs"][line])


@pytest.mark.parametrize("name", RELEASED["flags"])
def test_a_command_still_takes_every_flag(name):
    """In the fixture, a flag that takes a value ends in "="."""
    command = cli._parser(name).commands[name]
    flags = {
        spelling if flag.is_flag else f"{spelling}="
        for flag in command.params
        if flag.param_type_name == "option"
        for spelling in (*flag.opts, *flag.secondary_opts)
    }
    assert {*flags, *cli.HELP_FLAGS} >= set(RELEASED["flags"][name].split())


@pytest.mark.parametrize("query", RELEASED["links"])
def test_a_link_is_written_and_saved_as_it_was(query):
    """The fixture leaves out the saved table's content, for which its checksum stands."""
    lesson, unusable = open_link(dict(parse_qsl(query)), "play_tennis")
    assert (link_of(lesson), unusable) == (RELEASED["links"][query]["link"], [])
    saved, released = json.loads(lesson_bytes(lesson)), RELEASED["links"][query]["saved"]
    assert_holds(saved, released | {"version": VERSION})


@pytest.mark.parametrize(("name", "reasons"), [("stops", StopReason), ("rejections", Rejection)])
def test_reasons_keep_their_codes(name, reasons):
    assert set(map(code, reasons)) >= set(RELEASED["codes"][name])


def test_shapes_keep_their_numbers():
    assert_holds({shape.name: shape.value for shape in Shape}, RELEASED["shapes"])


@pytest.mark.parametrize("name", RELEASED["parameters"])
def test_an_estimator_keeps_its_parameters(name):
    parameters = getattr(dtree_core, name)().get_params()
    assert parameters.keys() >= set(RELEASED["parameters"][name].split())
