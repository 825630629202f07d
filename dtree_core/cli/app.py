"""`dtree app`: serve the pages with Streamlit."""

import socket
from typing import Annotated

import typer

from dtree_core.cli.flags import Whole
from dtree_core.errors import UsageError
from dtree_core.folders import APP_FOLDER
from dtree_core.locale import Language, Message

THIS_COMPUTER = "127.0.0.1"
EVERY_NETWORK = ("0.0.0.0", "::")
ANY_PORT = 0
LAST_PORT = 65_535


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS")] = THIS_COMPUTER,
    port: Annotated[Whole | None, typer.Option(min=1, max=LAST_PORT, metavar="N")] = None,
    lang: Language = Language.EN,
) -> None:
    host = host or THIS_COMPUTER  # an empty address would listen on every network
    _check_can_listen(host, port or ANY_PORT)

    from streamlit import net_util  # slow to import
    from streamlit.web import cli

    # Left to itself, Streamlit asks an outside service for this computer's address.
    vars(net_util)["get_external_ip"] = lambda: None
    shown = net_util.get_internal_ip() if host in EVERY_NETWORK else host
    arguments = ["run", str(APP_FOLDER / "app.py")]
    arguments += [f"--server.address={host}", f"--browser.serverAddress={shown}"]
    if port:  # without one, Streamlit takes the first free port from 8501
        arguments.append(f"--server.port={port}")
    cli.main(arguments, prog_name="streamlit")


def _check_can_listen(host: str, port: int) -> None:
    """Try the address first, since Streamlit would answer a bad one with a traceback."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host.encode("idna"), port), family=family).close()
    except (OSError, UnicodeError) as error:
        address = f"{host}:{port}" if port else host
        raise UsageError(Message("cli.cannot_listen", address=address)) from error
