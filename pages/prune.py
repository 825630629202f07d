"""The Prune page: drag α and watch the weakest links go, or step through another method."""

from pages.parts.frame import Page, open_page
from pages.parts.prune import alpha, stepping

session = open_page(Page.PRUNE)

if outcome := session.lesson.outcome:
    stepping.page(session, outcome)
else:
    alpha.page(session)
