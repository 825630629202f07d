"""The Practice page."""

from pages.parts.frame import Page, close_page, open_page

session = open_page(Page.PRACTICE)
close_page(session)
