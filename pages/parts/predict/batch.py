"""The File tab: new rows go in, and come back with predictions."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from dtree_core.arrays import Floats
from dtree_core.data.new_rows import NewRows, check_has_columns, read_rows
from dtree_core.data.quoting import quoted, some
from dtree_core.errors import DataError
from dtree_core.evaluation.scores import new_rows_score
from dtree_core.explaining.labels import score_label
from dtree_core.explaining.route import InputRow
from dtree_core.export.spreadsheet import csv_bytes, predictions_csv
from dtree_core.locale import Message
from dtree_core.tree import predict
from dtree_core.views.markup import note, tag
from pages.parts.predict.listing import Entry, listing
from pages.parts.predict.state import PredictState, Upload
from pages.parts.shell.session import Session
from pages.parts.shell.waiting import waiting
from pages.parts.widgets.choices import dropdown
from pages.parts.widgets.file_box import rows_box
from pages.parts.widgets.markup import show

EXAMPLE_ROWS = 3


def panel(session: Session) -> None:
    """Draw the tab. The file is kept for as long as the table is, so any tree can predict it."""
    source, tree, state = session.lesson.source, session.lesson.tree, session.state(PredictState)

    def keep(name: str, raw: bytes) -> None:
        state.upload = Upload(session.table_id, name, raw)

    rows_box(session, "new_rows", session.say("predict.upload"), keep)
    if state.upload is None or state.upload.table_id != session.table_id:
        _without_file(session)
        return
    upload = state.upload
    name, raw = upload.name, upload.raw
    try:
        with waiting(session):
            read = partial(read_rows, raw, source.template, upload.sheet)
            rows = session.remember("new_rows", (source, upload), read)
            _sheet_chooser(session, rows, upload)
            check_has_columns(rows.absent, tree.asked_names)
            predicted = session.remember("predicted", (tree, rows), lambda: predict(tree, rows.x))
    except DataError as error:
        refusal = session.say("reading.in_file", name=quoted(name), message=error.message)
        show(tag("p", refusal, class_="remark", role="alert"))
        _instructions(session)
    else:
        said = Message("predict.file_predicted", name=name, n=len(rows))
        _results(session, said, name, rows, predicted)


def _without_file(session: Session) -> None:
    """Predict the table's own rows that have no target, if any. Else say what a file needs."""
    source, tree = session.lesson.source, session.lesson.tree
    if (rows := source.unanswered) is None:
        _instructions(session)
        return
    predicted = session.remember("predicted", (tree, rows), lambda: predict(tree, rows.x))
    said = Message("predict.unanswered", n=len(rows), target=quoted(source.table.target.name))
    _results(session, said, source.name, rows, predicted)


def _sheet_chooser(session: Session, rows: NewRows, upload: Upload) -> None:
    def choose(sheet: str) -> None:
        session.state(PredictState).upload = upload._replace(sheet=sheet)

    if len(rows.sheets) > 1:
        binding = session.bind("rows_sheet", rows.sheet, choose)
        dropdown(session.say("data.read_sheet"), {name: name for name in rows.sheets}, binding)


def _instructions(session: Session) -> None:
    features, asked = session.lesson.table.features, session.lesson.tree.asked_names
    features = tuple(column for column in features if column.name in asked) or features
    names = some(column.name for column in features)
    show(note(session.say("predict.upload_help", columns=names)))
    example = {c.name: [c.cell_text(v) for v in c.values[:EXAMPLE_ROWS]] for c in features}
    label = session.say("predict.template")
    st.download_button(label, lambda: csv_bytes(example), "new-rows.csv", on_click="ignore")


def _results(
    session: Session, opening: Message, name: str, rows: NewRows, predicted: Floats
) -> None:
    table, display = session.lesson.table, session.display
    said = [opening]
    if scored := new_rows_score(table, rows, predicted):
        score = score_label(table, scored[1], display.decimals)
        said.append(Message(f"predict.file_scored_{table.task}", n=scored[0], score=score))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        show(tag("p", session.text(*said), class_="outcome", role="status"))
        label, file_name = session.say("predict.download"), f"{PurePath(name).stem}-predictions.csv"
        contents = partial(predictions_csv, rows, predicted)
        st.download_button(label, contents, file_name, on_click="ignore", type="primary")
    if rows.notices:
        show(tag("p", session.text(*rows.notices), class_="remark"))

    def entry_at(index: int) -> Entry:
        actual = rows.target.cell_text(rows.target.values[index]) if scored else None
        number = index + 1 if rows.numbers is None else int(rows.numbers[index])
        return Entry(number, InputRow.of_columns(rows.columns, index), predicted[index], actual)

    listing(session, range(len(rows)), entry_at)
