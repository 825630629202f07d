"""What only a real process shows: its encoding, its pipes and its imports."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from dtree_core.folders import APP_FOLDER

DTREE = [sys.executable, "-m", "dtree_core"]
SLOW_IMPORTS = {"numba", "pandas", "sklearn", "streamlit"}


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_output_is_utf8_whatever_the_locale(monkeypatch, encoding):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    command = [*DTREE, "fit", "regression_lihang_8_2.csv", "--lang", "zh"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "x ≤ 6.5" in done.stdout
    assert "回归" in done.stderr


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*DTREE, "fit", "play_tennis.csv"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_textbook_table_loads_nothing_slow():
    script = (
        "import sys; from dtree_core.cli import main; "
        "main(['fit', 'play_tennis.csv', '-o', 'tree.json']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert Path("tree.json").exists()
    assert not SLOW_IMPORTS & set(loaded)


def test_the_app_listens_on_this_computer_only(dtree, monkeypatch):
    started = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda words, **_: started.append(words))
    assert dtree("").status == 0
    assert started[0][:3] == ["run", str(APP_FOLDER / "app.py"), "--server.address=127.0.0.1"]


def test_serving_a_class_shows_the_address_to_give_out_and_asks_nobody_for_it(dtree, monkeypatch):
    from streamlit import net_util

    started = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda words, **_: started.extend(words))
    monkeypatch.setattr("dtree_core.cli.app._check_can_listen", lambda host, port: None)
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "192.0.2.7")
    monkeypatch.setattr(net_util, "get_external_ip", pytest.fail)
    assert dtree("--host 0.0.0.0").status == 0
    assert "--browser.serverAddress=192.0.2.7" in started
    assert net_util.get_external_ip() is None
