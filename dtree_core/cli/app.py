"""`dtree app`: serve the pages with Streamlit."""

import socket

from dtree_core.cli.errors import UsageError
from dtree_core.cli.flags import GENERAL, Command, Flag, Group, Request
from dtree_core.cli.values import text, whole
from dtree_core.folders import APP_FOLDER
from dtree_core.locale import Message

THIS_COMPUTER = "127.0.0.1"
ANY_PORT = 0
LAST_PORT = 65_535

HOST = Flag("host", text("ADDRESS"))
PORT = Flag("port", whole(1, LAST_PORT))


def serve(request: Request) -> None:
    host, port = request[HOST] or THIS_COMPUTER, request[PORT]
    _check_can_listen(host, port or ANY_PORT)
    arguments = ["run", str(APP_FOLDER / "app.py"), f"--server.address={host}"]
    if port:  # without one, Streamlit takes the first free port from 8501
        arguments.append(f"--server.port={port}")

    from streamlit.web import cli  # slow to import

    cli.main(arguments, prog_name="streamlit")


def _check_can_listen(host: str, port: int) -> None:
    """Try the address first, since Streamlit would answer a bad one with a traceback."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host.encode("idna"), port), family=family).close()
    except (OSError, UnicodeError) as error:
        address = f"{host}:{port}" if port else host
        raise UsageError(Message("cli.cannot_listen", address=address)) from error


APP = Command("app", serve, (Group(Message("cli.group_server"), (HOST, PORT)), GENERAL), files=())
