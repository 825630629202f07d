"""Everything that we assume about Streamlit beyond its documented interface.

`requirements.txt` bounds its version, and `tests/app/test_internals.py` checks each assumption
against the version installed. One more is `runner.postScriptGC`, in `.streamlit/config.toml`.
"""

from collections.abc import Callable
from typing import Any

from streamlit import net_util, runtime
from streamlit.runtime.state import SessionState

from dtree_core.views import assets

# Our CSS and JavaScript write `:--name` for each of these parts of its page.
TEST_IDS = {
    "block": "stVerticalBlock",
    "caption": "stCaptionContainer",
    "columns": "stHorizontalBlock",
    "dropzone": "stFileUploaderDropzone",
    "dropzone-hint": "stFileUploaderDropzoneInstructions",
    "element": "stElementContainer",
    "element-toolbar": "stElementToolbar",
    "file-chip": "stFileChip",
    "header": "stHeader",
    "html": "stHtml",
    "input-hint": "InputInstructions",
    "main": "stMain",
    "markdown": "stMarkdownContainer",
    "menu": "stPopoverBody",
    "menu-button": "stPopoverButton",
    "number-box": "stNumberInputContainer",
    "page": "stMainBlockContainer",
    "popover": "stPopover",
    "segments": "stButtonGroup",
    "slider": "stSlider",
    "slider-value": "stSliderThumbValue",
    "space": "stSpace",
    "spinner": "stSpinner",
    "uploader": "stFileUploader",
    "widget-label": "stWidgetLabel",
    "wrapper": "stLayoutWrapper",
}
SELECTORS = {name: f'[data-testid="{test_id}"]' for name, test_id in TEST_IDS.items()} | {
    "app": ".stApp",
    "cell-editor": "textarea.gdg-input",
    "connected": '[data-test-connection-state="CONNECTED"]',
    "primary": '[kind^="primary"]',
    "stale": '[data-stale="true"]',
    "tertiary": '[kind="tertiary"]',
}
# The shared style sheets and the canvas name two of our own containers in the same way.
CONTAINERS = {"panel": ".st-key-panel", "tab": ".st-key-tab"}


def with_selectors(source: str) -> str:
    """Return CSS or JavaScript with each `:--name` written out. Scripts use backticks."""
    return assets.with_selectors(source, SELECTORS | CONTAINERS)


def forbid_address_lookup() -> None:
    """Keep Streamlit from asking an outside service for this computer's address.

    It would do so whenever a page of another origin tries to connect, and has no option against it.
    """
    vars(net_util)["get_external_ip"] = lambda: None


def live_sessions() -> set[str]:
    """Drop the sessions whose time is up, and return the ids of the others.

    Streamlit itself drops them only when the next visitor leaves. Its main loop also keeps hold
    of the last one that it served, so each is emptied too.
    """
    manager: Any = runtime.get_instance()._session_mgr
    with manager._storage_lock:
        for _, expired in manager._session_storage._cache.expire():
            expired.session.shutdown()
            expired.session._session_state = SessionState()  # `clear` keeps widgets' callbacks
            expired.session._fragment_storage.clear()
        return {each.session.id for each in manager.list_sessions()}


def take_over_removing_downloads() -> Callable[[], None]:
    """Stop Streamlit from removing exported files, and return the function that does it.

    That removes a file at its second call, and Streamlit calls it after every visitor's every run.
    In a class, a file would often be gone before the browser that asked for it could fetch it.
    """
    files = runtime.get_instance().media_file_mgr
    remove = files.remove_orphaned_files
    vars(files)["remove_orphaned_files"] = lambda: None
    return remove
