"""What practice and the desk share: a Flask application, a port, and waitress to serve it."""

import errno
import logging
import mimetypes
import socket
from ipaddress import ip_address

import waitress
from flask import Flask, Response, send_file

from ridgequiz import limits
from ridgequiz.bundled import TEMPLATES
from ridgequiz.errors import BadInput
from ridgequiz.tuning import tune_server

# A browser holds up to six connections, and Windows can watch only 512.
_CONNECTIONS = 500
# MathML and tables carry style attributes, and the maths font is a data: URL.
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; "
    "font-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def new_app(module: str) -> Flask:
    """Return an application that serves the static/ beside a module, and loads nothing else."""
    # Windows may say that a script is plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(module)
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    shared_with_papers = "/static/<any('maths.css', 'keys.css', 'keys.js'):name>"
    app.add_url_rule(shared_with_papers, "shared", lambda name: send_file(TEMPLATES / name))
    app.after_request(with_headers)
    return app


def with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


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


def serve(app: Flask, listener: socket.socket, largest: int = limits.REQUEST_BYTES) -> None:
    """Until Ctrl-C. A request of over `largest` bytes is refused unread."""
    # It warns whenever a request waits for a thread, which in a class is normal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    tune_server()
    waitress.serve(
        app,
        sockets=[listener],
        connection_limit=_CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=largest,
        ident="ridgequiz",
    )
