"""`dtree site`: the samples and the lecture, as web pages for any static host."""

from pathlib import Path
from typing import Annotated

import typer

from dtree_core.cli import console, files
from dtree_core.cli.progress_line import ProgressLine
from dtree_core.errors import UsageError
from dtree_core.locale import Language, Message


def site(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", readable=False)],
    lang: Language = Language.EN,
) -> None:
    from dtree_core.webpage.site import INDEX, is_index, site_files  # slow to import

    try:
        folder.mkdir(parents=True, exist_ok=True)
        is_foreign = (folder / INDEX).exists() and not is_index((folder / INDEX).read_bytes())
    except OSError as error:
        reason = console.reason_for(error)
        raise UsageError(Message("cli.cannot_write", path=str(folder), reason=reason)) from error
    if is_foreign:
        raise UsageError(Message("cli.other_site", path=str(folder / INDEX)))
    n_pages = 0
    with ProgressLine(lang).showing():
        for name, html in site_files():
            files.write(folder / name, console.encoded(html), inputs=())
            n_pages += 1
    console.tell(Message("cli.site_written", n=n_pages, path=str(folder / INDEX)), lang)
