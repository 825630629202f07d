"""The Prune page: drag α and watch the weakest links go."""

from pages.parts.frame import Page, open_page
from pages.parts.prune import alpha

session = open_page(Page.PRUNE)
alpha.page(session)
