"""Our JavaScript and CSS, made ready to go inside a page. There is no build step."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
STYLE_SHEETS = tuple(sorted((FOLDER / "styles").glob("*.css")))
IMPORT = re.compile(r'^import (?:[^;]* from )?"(.*)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)
CUSTOM_SELECTOR = re.compile(r":--([a-z-]+)")


def joined_script(*modules: Path) -> str:
    """Return these modules, and all that they import, as one script.

    Their top-level names must therefore differ. A path that starts with `dtree_core/` is in this
    package, wherever that is installed.
    """
    sources: dict[Path, str] = {}
    seen: set[Path] = set()

    def add(module: Path) -> None:
        if module not in seen:
            seen.add(module)
            source = module.read_text(encoding="utf-8")
            for path in IMPORT.findall(source):
                start = module.parent if path.startswith(".") else FOLDER.parents[1]
                add((start / path).resolve())
            sources[module] = EXPORT.sub("", IMPORT.sub("", source))

    for module in modules:
        add(module.resolve())
    return "\n".join(sources.values())


def joined_style(sheets: Iterable[Path]) -> str:
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def with_selectors(source: str, selectors: Mapping[str, str]) -> str:
    """Return CSS or JavaScript with each `:--name` replaced by the host page's own selector."""
    return CUSTOM_SELECTOR.sub(lambda found: selectors[found[1]], source)
