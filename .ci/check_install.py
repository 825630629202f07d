"""Use an installed copy as a newcomer would: `python .ci/check_install.py FOLDER`.

FOLDER is where `pip install --target` put the wheel. The dependencies are this interpreter's.
"""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(CHECKOUT))

from tests.browser.driver import HOST, Visitor, _wait_until_listening, launch  # noqa: E402

APP_PARTS = ("app.py", "pages", "sample_data", ".streamlit")
ACCENT = "rgb(86, 70, 214)"  # the light theme's primaryColor, in .streamlit/config.toml


def check_files(package: Path) -> None:
    """Templates, wording, scripts and samples must all travel, not only the Python."""
    places = {"dtree_core": package} | {part: package / "_app" / part for part in APP_PARTS}
    for part, place in places.items():
        for file in (CHECKOUT / part, *(CHECKOUT / part).rglob("*")):
            if "__pycache__" not in file.parts:
                assert (place / file.relative_to(CHECKOUT / part)).exists(), f"{file} is missing"


def check_commands(dtree: Path, package: Path) -> None:
    table = package / "_app" / "sample_data" / "play_tennis.csv"
    for command, output in (
        ("fit", "tree.svg"),
        ("fit", "tree.html"),
        ("solution", "handout.html"),
    ):
        subprocess.run([dtree, command, table, "-o", output], check=True)
        assert "Outlook" in Path(output).read_text(encoding="utf-8")


def check_explain() -> None:
    script = (
        "import dtree_core; from sklearn import datasets, tree;"
        "rows = datasets.load_iris(return_X_y=True);"
        "model = tree.DecisionTreeClassifier(max_depth=1).fit(*rows);"
        "assert 'scikit-learn fitted' in dtree_core.explain(model, *rows).to_html()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def check_pages(address: str) -> None:
    with sync_playwright() as playwright:
        visitor = Visitor(launch(playwright).new_context(), address).open("/")
        expect(visitor.node(0)).to_contain_text("Outlook")
        expect(visitor.page.locator(".st-key-grow button")).to_have_css("background-color", ACCENT)
        for script in sorted((CHECKOUT / "pages").glob("[!_]*.py")):
            visitor.go_to(script.stem.title())
        assert visitor.leave() == []


def check_app(dtree: Path) -> None:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    # The textbook's tables need no compiler, so spare the machine the one that the app starts.
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "NUMBA_DISABLE_JIT": "1"}
    command = [str(dtree), "--port", str(port)]
    with subprocess.Popen(command, env=environment, start_new_session=True) as server:
        try:
            _wait_until_listening(server, port)
            check_pages(f"http://{HOST}:{port}")
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def main(folder: Path) -> None:
    os.environ["PYTHONPATH"] = str(folder)  # ahead of an editable install of the checkout
    dtree, package = folder / "bin" / "dtree", folder / "dtree_core"
    with tempfile.TemporaryDirectory() as elsewhere:
        os.chdir(elsewhere)
        check_files(package)
        check_commands(dtree, package)
        check_explain()
        check_app(dtree)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
