"""Runs `dtree` in this process, from a folder that holds the samples."""

import json
import shlex
import shutil
from dataclasses import dataclass

import pytest

from dtree_core.cli import main
from dtree_core.folders import SAMPLE_FOLDER


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE_FOLDER, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def dtree(capfd):
    def run(line: str) -> Outcome:
        status = main(shlex.split(line))
        return Outcome(status, *capfd.readouterr())

    return run
