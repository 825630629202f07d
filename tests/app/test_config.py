import tomllib

from streamlit import config

from tests.browser.driver import REPOSITORY


def test_streamlit_still_has_every_option_that_we_set():
    """It would pass over an unknown one, and `postScriptGC`, which a class needs, is unofficial."""
    ours = tomllib.loads((REPOSITORY / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    names = {f"{part}.{name}" for part in ours.keys() - {"theme"} for name in ours[part]}
    assert "runner.postScriptGC" in names
    assert names - set(config.get_config_options()) == set()
