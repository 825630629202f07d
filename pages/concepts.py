"""The Concepts page."""

from pages.parts.frame import Page, close_page, open_page

session = open_page(Page.CONCEPTS)
close_page(session)
