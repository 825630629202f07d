"""Where the app's own files are: in a checkout, or packed inside an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# An editable install also holds a packed copy, which goes stale, so the checkout comes first.
APP_FOLDER = _PACKAGE.parent if (_PACKAGE.parent / "sample_data").is_dir() else _PACKAGE / "_app"
SAMPLE_FOLDER = APP_FOLDER / "sample_data"
