"""A document as one HTML file, with its styles and pictures inside it, and no script."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dtree_core.explaining.blocks import Document, written
from dtree_core.export.rendering.figures import outline, picture
from dtree_core.locale import Language, Message, paragraph
from dtree_core.locale.direction import isolated
from dtree_core.locale.monospace import printable
from dtree_core.turns import give_way

if TYPE_CHECKING:
    import jinja2

LANGUAGE_TAGS = {Language.EN: "en", Language.ZH: "zh-Hans"}


def template_environment(folder: Path) -> "jinja2.Environment":
    """Return a loader of the folder's HTML templates, which escape every value put into them."""
    import jinja2  # slow to import, and every other command would wait for it

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def as_html(document: Document, language: Language) -> str:
    from dtree_core.export.rendering.mathml import mathml  # slow to import

    environment = template_environment(Path(__file__).parent)
    environment.filters.update(
        kind=_kind,
        written=lambda text: isolated(written(text, language)),
        paragraph=lambda sentences: isolated(printable(paragraph(sentences, language))),
        isolated=isolated,
        mathml=mathml,
        picture=partial(picture, language=language),
        outline=partial(outline, language=language),
    )
    return environment.get_template("page.html.jinja").render(
        document=document,
        language=LANGUAGE_TAGS[language],
        folded=Message("solution.picture_cut"),
    )


def _kind(block: object) -> str:
    give_way()  # the template asks this once for each block
    return type(block).__name__
