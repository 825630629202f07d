"""The static site: an index, the lecture and a page for each sample, in both languages."""

from collections.abc import Iterator
from dataclasses import replace

from dtree_core import progress
from dtree_core.data.catalogue import Sample, SampleGroup, samples
from dtree_core.defaults import sample_lesson
from dtree_core.display import Display
from dtree_core.ensembles.boosting.fit import boost
from dtree_core.export.rendering.as_html import LANGUAGE_TAGS
from dtree_core.locale import Language, Message, has_wording
from dtree_core.webpage.boosting import boosting_chapter
from dtree_core.webpage.chapter import Options
from dtree_core.webpage.lecture import as_shown, lecture_page
from dtree_core.webpage.page import Page, lesson_page, style, template

INDEX = "index.html"
GENERATOR = "dtree site"  # in the index, so that it is known for ours when it is written again
OTHER_LANGUAGE = {Language.EN: (Language.ZH, "中文"), Language.ZH: (Language.EN, "English")}


def site_files() -> Iterator[tuple[str, str]]:
    """Yield each file's name and text. They all lie in one folder, and link to each other."""
    names = ["lecture", *samples()]
    for language in Language:
        yield file_name("index", language), index_html(language)
    for name in progress.tracked(names, len(names)):
        for language in Language:
            yield file_name(name, language), site_page(name, language).html()


def file_name(name: str, language: Language) -> str:
    return f"{name}.html" if language is Language.EN else f"{name}.{language}.html"


def is_index(contents: bytes) -> bool:
    return f'<meta name="generator" content="{GENERATOR}">'.encode() in contents


def site_page(name: str, language: Language) -> Page:
    """Return the lecture, or the sample with this id, with its links to the rest of the site."""
    page = lecture_page(language) if name == "lecture" else _sample_page(samples()[name], language)
    other, other_name = OTHER_LANGUAGE[language]
    home = page.options.display.say("site.home")
    links = {home: file_name("index", language), other_name: file_name(name, other)}
    return replace(page, links=links)


def index_html(language: Language) -> str:
    other, other_name = OTHER_LANGUAGE[language]
    return template("index.html.jinja").render(
        display=Display(language),
        language=LANGUAGE_TAGS[language],
        generator=GENERATOR,
        other_language=(other_name, file_name("index", other)),
        groups={
            group: [s for s in samples().values() if s.group is group] for group in SampleGroup
        },
        address=lambda name: file_name(name, language),
        teaches=_teaches,
        style=style(),
    )


def _teaches(sample: Sample) -> Message:
    """Return a sample's line in the index. One that names a page of the app has another here."""
    key = f"site.{sample.id}_teaches"
    return Message(key) if has_wording(key) else sample.teaches


def _sample_page(sample: Sample, language: Language) -> Page:
    """Return a sample's tree and, if its book boosts it, its rounds."""
    lesson, options = as_shown(sample_lesson(sample.id), language), Options(Display(language))
    if sample.group is SampleGroup.BOOSTING:
        return lesson_page(lesson, options, boost(lesson.training, lesson.boosting))
    page = lesson_page(lesson, options)
    if not sample.boosting:
        return page
    rounds = boosting_chapter(lesson, boost(lesson.training, lesson.boosting), options)
    return replace(page, chapters=[*page.chapters, rounds])
