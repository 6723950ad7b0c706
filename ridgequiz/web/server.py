"""Listens on a port, and serves the application there with waitress."""

import errno
import logging
import socket
from ipaddress import ip_address

import waitress
from flask import Flask

from ridgequiz import limits
from ridgequiz.errors import BadInput

# A browser holds up to six connections, and Windows can watch only 512.
_CONNECTIONS = 500


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as fault:
        code = getattr(fault, "errno", None)
        if code == errno.EADDRINUSE:
            cause = f"Port {port} is in use. Stop what is using it, or choose another with --port."
        elif code == errno.EACCES:
            cause = f"You may not use port {port}. Choose one above 1023 with --port."
        else:
            cause = f"'{host}' is not an address of this computer. Check --host."
        raise BadInput(cause) from fault


def address_of(listener: socket.socket) -> str:
    """Where a browser finds it."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(app: Flask, listener: socket.socket) -> None:
    """Until Ctrl-C."""
    # It warns whenever a request waits for a thread, which in a class is normal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        connection_limit=_CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=limits.REQUEST_BYTES,
        ident="ridgequiz",
    )
