import json

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from pages.parts.shell import server
from tests.browser.driver import PATIENCE, REPOSITORY


def keys_in(part):
    if isinstance(part, dict):
        return {*part}.union(*map(keys_in, part.values()))
    return set().union(*map(keys_in, part)) if isinstance(part, list) else set()


def check_chart(spec):
    """The app leaves checking its charts to this. Plotly raises on what it does not know."""
    del spec["layout"]["template"]
    assert keys_in(go.Figure(spec).to_dict()) >= keys_in(spec)  # as it would nest `line_width`


@pytest.fixture
def run_page(monkeypatch):
    """Runs a page's script as a visit to a link with these parameters. No exception may show."""
    monkeypatch.setattr(server, "prepare", lambda: None)

    def run(script, **parameters):
        app = AppTest.from_file(str(REPOSITORY / "app.py"), default_timeout=PATIENCE)
        app.query_params.update(parameters)
        if script != "app.py":
            app.switch_page(script)
        app.run()
        assert [(error.message, error.stack_trace) for error in app.exception] == []
        for chart in app.get("plotly_chart"):
            check_chart(json.loads(chart.proto.spec))
        return app

    return run
