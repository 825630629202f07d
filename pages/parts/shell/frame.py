"""What every page starts with: the visitor's session, the two bars, and any notices."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core import turns
from dtree_core.locale import Language, Message
from dtree_core.views.assets import STYLE_SHEETS, joined_style
from dtree_core.views.markup import tag
from pages.parts.canvas.cursor import CanvasCursor
from pages.parts.shell import address, server, tab, touring
from pages.parts.shell.export_menu import export_menu
from pages.parts.shell.exports import Exports
from pages.parts.shell.page import Page
from pages.parts.shell.session import Session
from pages.parts.shell.toolbar import Slots, toolbar
from pages.parts.shell.tour_bar import tour_bar
from pages.parts.shell.undo import undo_buttons
from pages.parts.shell.waiting import waiting
from pages.parts.widgets.choices import segments
from pages.parts.widgets.internals import with_selectors
from pages.parts.widgets.markup import markdown, notices, show
from pages.parts.widgets.options import display_toggle

LANGUAGE_NAMES = {Language.EN: "EN", Language.ZH: "中文"}
LARGE_TYPE = with_selectors(":--app { --type: 1.25; }")
TALLER_THAN_ANY_WINDOW = 5_000  # pixels


@dataclass
class FrameState:
    OUTLASTS_PAGES: ClassVar = True
    page: Page = Page.DATA
    slots: Slots | None = None


def open_page(page: Page) -> Session:
    server.prepare()
    turns.wait_for_turn()
    if "session" not in st.session_state:
        st.session_state.session = address.begin_visit(page)
        touring.follow_link(st.session_state.session)
    session: Session = st.session_state.session
    touring.switch_page(session, page)
    session.position = {}
    frame = session.state(FrameState)
    frame.page = page

    title = f"{session.text(page.title)} · {session.say('frame.product')}"
    st.set_page_config(page_title=title, page_icon="🌳", layout="wide")
    st.html(f"<style>{_style()}{LARGE_TYPE if session.display.large else ''}</style>")
    # The browser may draw the page before it applies the style. This empty box pushes the
    # unstyled page below the window, and the style hides the box.
    st.container(key="until_styled", height=TALLER_THAN_ANY_WINDOW, border=False)
    bars, floating = st.container(key="bars", gap=None), st.container(key="floating")
    with floating, waiting(session):
        session.apply_proposals()
    with st.container(key="unseen"):
        tab.keep_files(session)
    if tab.is_awaited(session):
        with floating:
            show(tag("div", tag("p", session.say("frame.restoring")), class_="restoring"))
        tab.synchronise(session, page)
        st.stop()
    tab.resume(session, page)
    with bars:
        _navigation(session, page)
        # Concepts has tables of its own.
        frame.slots = None if page is Page.CONCEPTS else toolbar(session, page)
    return session


@st.fragment
def stepped(session: Session, body: Callable[[Session], None]) -> None:
    """Draw a page's body so that a step runs it alone, and not the bars too."""
    turns.wait_for_turn()
    if session.has_proposals:  # another lesson needs the whole page, and may need cancelling
        st.rerun()
    session.position = {}
    with st.container(gap=None):
        body(session)


def close_page(
    session: Session, cursor: CanvasCursor | None = None, exports: Exports | None = None
) -> None:
    """Fill in Undo and Export, post the notices, write the address, and stamp the panels.

    `exports` lists the trees to offer, if the one on screen may not be the lesson's.
    """
    frame = session.state(FrameState)
    if frame.slots:  # a step does not draw the bars again, but it can change these two
        with frame.slots.undo, st.container(horizontal=True, gap="small", wrap=False):
            undo_buttons(session)
        export_menu(session, frame.slots.export, exports)
    with st.container(key="floating_notices"):
        show(notices(*map(session.text, session.notices)))
    with st.container(key="stamp"):
        tab.synchronise(session, frame.page)
        touring.listen(session, frame.page)
        session.notices.clear()
        session.link.clear()
        session.was_cancelled = False
        show(tag("span", data_stamp=cursor and cursor.stamp, data_run=session.fresh_key("run")))


def sentence(session: Session, sentences: list[Message]) -> None:
    """Draw the line that says what happened. Its height is fixed, so nothing below it moves."""
    text = session.text(*sentences)
    show(tag("p", tag("span", text), class_="sentence", role="status", data_testid="sentence"))


def panes() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Return the tree's pane and the panel beside it, which together fill the window."""
    both = st.container(horizontal=True, key="panes")
    return both.container(key="tree_pane"), both.container(key="panel", gap="xsmall")


def _navigation(session: Session, current: Page) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="navigation"):
        if session.tour:
            tour_bar(session, session.tour)
        else:
            _page_links(session, current)
        display_toggle(session, "large", "frame.large")
        language = session.display.language
        binding = session.bind("language", language, lambda new: session.show_as(language=new))
        segments(session.say("frame.language"), LANGUAGE_NAMES, binding)


def _page_links(session: Session, current: Page) -> None:
    st.html(str(tag("b", session.say("frame.product"), class_="product")), width="content")
    link = address.parameters(session)
    for page in Page:
        with st.container(width="content", key="here" if page is current else None):
            label = markdown(session.text(page.title))
            st.page_link(page.script, label=label, query_params=link)
    st.space("stretch")


@cache
def _style() -> str:
    sheets = [*STYLE_SHEETS, *(Path(__file__).parents[1] / "styles").glob("*.css")]
    return with_selectors(joined_style(sorted(sheets, key=lambda sheet: sheet.name)))
