"""`--format html`, for the commands that have it."""

from dtree_core.display import Display
from dtree_core.ensembles.boosting.model import Boosting
from dtree_core.errors import UsageError
from dtree_core.lesson import Lesson
from dtree_core.locale import Message


def check_no_rows(no_rows: bool, format: str) -> None:
    """Refuse `--no-rows` where it would leave the rows in."""
    if no_rows and format != "html":
        raise UsageError(Message("cli.no_rows_unused"))


def web_page(
    lesson: Lesson, display: Display, no_rows: bool, boosting: Boosting | None = None
) -> tuple[str, list[Message]]:
    """Return the page, and notices of whether it holds the rows and of where it is cut short."""
    from dtree_core.webpage.chapter import Options  # no other format should wait for these
    from dtree_core.webpage.page import lesson_page

    page = lesson_page(lesson, Options(display, has_rows=not no_rows), boosting)
    left_out = [message for chapter in page.chapters for message in chapter.left_out]
    return page.html(), [Message("webpage.without_rows" if no_rows else "cli.has_rows"), *left_out]
