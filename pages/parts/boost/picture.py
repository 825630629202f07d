"""The picture above the tree."""

from dtree_core.views.panels.round_plots import plots_html
from pages.parts.boost.state import View
from pages.parts.shell.session import Session
from pages.parts.widgets.components import component


def draw(session: Session, view: View) -> None:
    html = plots_html(view.stage, view.step, session.display)
    component("gliding", "boost/picture.js")(key="boost_picture", data={"html": str(html)})
