"""The Export menu: the tree as a picture, as rules or as code, and the table."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from dtree_core.editing import cells_of
from dtree_core.export.picture import PictureFormat, caveats, picture
from dtree_core.export.python_function import python_function
from dtree_core.export.rules import rules_text
from dtree_core.export.spreadsheet import csv_bytes
from dtree_core.tree import Tree
from pages.parts.markup import markdown
from pages.parts.session import Session


def export_menu(session: Session, tree: Tree) -> None:
    menu = st.popover(session.say("frame.export"), key="export", on_change="rerun")
    if not menu.open:
        return
    display, source = session.display, session.lesson.source
    stem = PurePath(source.name).stem
    draw = partial(picture, details=display.details, decimals=display.decimals)
    with menu, st.container(width=320, gap="xsmall"):
        st.caption(session.say("frame.export_what", n=tree.n_leaves))
        for form in PictureFormat:
            st.download_button(
                session.say(f"frame.export_{form}"),
                partial(draw, tree, form, display.language),
                file_name=f"{stem}-tree.{form}",
                on_click="ignore",
                width="stretch",
                key=f"export_{form}",
            )
        texts = {
            "rules": ("txt", partial(rules_text, decimals=display.decimals)),
            "python": ("py", partial(python_function)),
        }
        for name, (ending, write) in texts.items():
            st.download_button(
                session.say(f"frame.export_{name}"),
                partial(write, tree, display.language),
                file_name=f"{stem}_tree.{ending}",  # a hyphen would keep Python from importing it
                on_click="ignore",
                width="stretch",
                key=f"export_{name}",
            )
        st.download_button(
            session.say("frame.export_table"),
            lambda: csv_bytes(cells_of(source)),
            file_name=f"{stem}.csv",
            on_click="ignore",
            width="stretch",
            key="export_table",
        )
        for caveat in caveats(tree, PictureFormat.PNG, display.language):
            st.caption(markdown(session.text(caveat)))
