"""The samples, grouped by what they teach or by their book."""

from markupsafe import Markup

from dtree_core.books import Book
from dtree_core.data.catalogue import Sample, SampleGroup, samples
from dtree_core.locale import Message
from dtree_core.views.markup import tag
from pages.parts.data.state import DataState
from pages.parts.shell.session import Session
from pages.parts.shell.toolbar import open_sample
from pages.parts.widgets.components import clickable

REGROUP = "regroup"  # among the samples' ids, what the button for the other grouping sends


def gallery(session: Session) -> None:
    state = session.state(DataState)

    def on_pick(value: str) -> None:
        if value == REGROUP:
            state.is_by_book = not state.is_by_book
        else:
            open_sample(session, value)

    other_way = session.say("samples.by_topic" if state.is_by_book else "samples.by_book")
    content: list[Markup] = [tag("button", other_way, data_pick=REGROUP, class_="regroup")]
    for title, listed in _groups(state.is_by_book):
        content += [tag("h6", session.text(title)), *(_card(session, each) for each in listed)]
    clickable("gallery", tag("div", content, class_="list gallery", data_testid="gallery"), on_pick)


def _groups(is_by_book: bool) -> list[tuple[Message, list[Sample]]]:
    shown = [sample for sample in samples().values() if sample.in_gallery]
    if not is_by_book:
        return [(group.title, [s for s in shown if s.group is group]) for group in SampleGroup]
    titles = {book: book.full_title for book in Book} | {None: Message("samples.group_other_books")}
    return [(title, [s for s in shown if s.book is book]) for book, title in titles.items()]


def _card(session: Session, sample: Sample) -> Markup:
    return tag(
        "div",
        tag("b", session.text(sample.title)),
        tag("span", session.text(sample.teaches)),
        class_="sample picked" if sample is session.lesson.source.sample else "sample",
        title=session.text(sample.credit),
        data_pick=sample.id,
        role="button",
        tabindex=0,
    )
