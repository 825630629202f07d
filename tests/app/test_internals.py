"""What we assume about Streamlit beyond its documented interface still holds in this version."""

import asyncio
import re
import tomllib
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import streamlit
from streamlit import config, net_util
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager
from streamlit.web.server.server_util import is_url_from_allowed_origins

from dtree_core.views import assets
from pages.parts.widgets import internals
from tests.browser.driver import REPOSITORY

OURS = [
    file
    for folder in (REPOSITORY / "pages", assets.FOLDER)
    for file in folder.rglob("*.*")
    if file.suffix in (".py", ".js", ".css") and file.name not in ("internals.py", "assets.py")
]
CONFIG = tomllib.loads((REPOSITORY / ".streamlit" / "config.toml").read_text(encoding="utf-8"))


def test_its_version_is_bounded():
    assert re.search(r"^streamlit.*>=.*,<", (REPOSITORY / "requirements.txt").read_text(), re.M)


def test_it_still_has_every_option_that_we_set():
    """It would pass over an unknown one, and `postScriptGC`, which a class needs, is unofficial."""
    names = {f"{part}.{name}" for part in CONFIG.keys() - {"theme"} for name in CONFIG[part]}
    assert "runner.postScriptGC" in names
    assert names - set(config.get_config_options()) == set()


def test_its_scripts_still_have_every_name_that_we_select_by():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    text = "".join(file.read_text(encoding="utf-8") for file in scripts)
    theirs = set(re.findall(r"[\w-]+", text))
    ours = set(re.findall(r"[\w-]+", " ".join(internals.SELECTORS.values())))
    assert "stPopoverBody" in ours
    assert ours - theirs == set()


def test_no_other_file_names_a_part_of_its_page():
    its_name = re.compile(r"\bst[A-Z]\w+|data-test-|data-stale|gdg-|\[kind\^?=")
    texts = {file: file.read_text(encoding="utf-8") for file in OURS}
    assert [name for name, text in texts.items() if its_name.search(text)] == []
    used = set(assets.CUSTOM_SELECTOR.findall("".join(texts.values())))
    assert used == {*internals.SELECTORS, *internals.CONTAINERS}


@pytest.fixture
def lookups(monkeypatch):
    """Stands in for both of Streamlit's ways to find this computer's address."""
    asked = []
    monkeypatch.setattr(net_util, "get_external_ip", lambda: asked.append("outside"))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    return asked


def test_a_page_of_another_origin_does_not_make_it_ask_outside(lookups):
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert lookups == ["outside"]
    internals.forbid_address_lookup()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert lookups == ["outside"]


@pytest.mark.parametrize("is_ours", [False, True])
def test_with_our_options_it_does_not_ask_outside_as_it_starts(lookups, monkeypatch, is_ours):
    from streamlit.web.bootstrap import _print_url

    options = {"server.address": "0.0.0.0", "server.headless": True}
    if is_ours:
        options["browser.serverAddress"] = CONFIG["browser"]["serverAddress"]
    usual = config.get_option
    monkeypatch.setattr(config, "get_option", lambda name: options.get(name) or usual(name))
    monkeypatch.setattr(config, "is_manually_set", options.__contains__)
    _print_url(is_running_hello=False)
    assert lookups == ([] if is_ours else ["outside"])


@pytest.mark.parametrize(("seconds", "left"), [(1000, {"gone"}), (0, set())])
def test_a_session_is_let_go_once_its_time_is_up(monkeypatch, seconds, left):
    async def begin():
        script = ScriptData(str(REPOSITORY / "app.py"))
        return AppSession(script, Mock(), Mock(), None, {}, session_id_override="gone")

    session = asyncio.run(begin())
    session.session_state["table"] = "large"
    storage = MemorySessionStorage(ttl_seconds=seconds)
    storage.save(SimpleNamespace(session=session))
    manager = WebsocketSessionManager(storage, Mock(), Mock(), None)
    runtime = SimpleNamespace(_session_mgr=manager)
    monkeypatch.setattr(internals.runtime, "exists", lambda: False)
    monkeypatch.setattr(internals.runtime, "get_instance", lambda: runtime)
    assert internals.live_sessions() == left
    assert set(storage._cache._data) == left
    assert ("table" in session.session_state) == bool(left)


def test_a_download_outlasts_other_visitors_runs(monkeypatch):
    storage = MemoryMediaFileStorage("/media")
    files = MediaFileManager(storage)
    runtime = SimpleNamespace(media_file_mgr=files)
    monkeypatch.setattr(internals.runtime, "get_instance", lambda: runtime)
    remove_old = internals.take_over_removing_downloads()
    files.execute_deferred(files.add_deferred(lambda: b"a tree", "text/plain", "button"))
    for _ in range(3):
        files.remove_orphaned_files()  # as Streamlit does after a run
    remove_old()
    assert len(storage._files_by_id) == 1
    remove_old()
    assert len(storage._files_by_id) == 0
