"""The top bar during a tour: the stop's words, Back and Next, and a menu of the stops."""

import streamlit as st

from dtree_core.errors import LabError
from dtree_core.views.markup import tag
from pages.parts.shell import touring
from pages.parts.shell.session import Session
from pages.parts.shell.tour import LECTURE, Tour, tour_of
from pages.parts.widgets.markup import markdown, notices, show

MENU_WIDTH = 760
LIST_HEIGHT = 290


def start_button(session: Session) -> None:
    label = session.say("tour.take")
    st.button(label, "take_tour", on_click=lambda: touring.start(session, tour_of(LECTURE)))


def tour_bar(session: Session, tour: Tour) -> None:
    # `tour.js` makes these two buttons do what a clicker's do.
    back_name = session.say("tour.back")
    back = tag("button", "‹", data_click="PageUp", title=back_name, aria_label=back_name)
    forward = tag("button", session.say("tour.next"), data_click="PageDown", title="PageDown")
    st.html(str(tag("div", back, forward, class_="clicker")), width="content")
    # A new key at each stop closes the menu.
    count, key = f"{tour.index + 1} / {len(tour.stops)}", f"stops_{tour.n_openings}"
    with st.popover(count, key=key), st.container(width=MENU_WIDTH):
        _menu(session, tour)
    title, words = tag("b", session.text(tour.stop.title)), session.text(tour.stop.words)
    st.html(str(tag("p", title, " ", words, class_="stop", role="status", data_testid="stop")))
    leave = session.say("tour.leave")
    st.button(leave, "leave_tour", on_click=setattr, args=(session, "tour", None), type="tertiary")


def _menu(session: Session, tour: Tour) -> None:
    stops, own = st.columns([2, 3])
    with stops, st.container(gap=None, key="stops"):
        for index, stop in enumerate(tour.stops):
            name = session.text(stop.title) if tour.text == LECTURE else session.text(stop.words)
            label = markdown(f"{index + 1}. {name or session.text(stop.title)}")
            arguments = session, index
            st.button(
                label, f"stop_{index}", on_click=touring.open_stop, args=arguments, type="tertiary"
            )
    with own, st.form("own_tour", border=False):
        lines = (f"{stop.line} {session.text(stop.title)}" for stop in tour.stops)
        given = "\n".join(lines) if tour.text == LECTURE else tour.text
        text = st.text_area(session.say("tour.own"), given, height=LIST_HEIGHT)
        st.caption(markdown(session.say("tour.own_help")))
        if st.form_submit_button(session.say("tour.start_own"), type="primary"):
            _start_own(session, text)


def _start_own(session: Session, text: str) -> None:
    try:
        touring.start(session, tour_of(text.strip()))
    except LabError as error:
        show(notices(session.text(error.message)))
    else:
        st.rerun()
