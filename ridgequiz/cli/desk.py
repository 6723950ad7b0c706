"""`ridgequiz desk`: mark what the machine cannot, in a browser."""

from contextlib import closing
from pathlib import Path

import click

from ridgequiz import limits
from ridgequiz.cli import options

_USUAL_PORT = 8100
_PLAIN_HTTP = (
    "Warning: this is plain HTTP. Anyone who can watch the network can read students' names, "
    "answers and marks, and can copy the link and change them. Use only a network that you "
    "trust, or leave out --host and use an SSH tunnel."
)


@click.command("desk")
@click.argument("place", type=options.PATH, metavar="DIR")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Default: {_USUAL_PORT}, or a free port if that is in use.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="0.0.0.0 lets other markers connect, over plain HTTP, which is not encrypted.",
)
def command(place: Path, port: int | None, host: str) -> None:
    """Mark the answers that need a person, in a browser.

    DIR holds key.json. The link that is printed carries a secret: whoever has it can see and
    change the class's marks until the desk is stopped. Each save goes into DIR/record.sqlite.

    \b
    Example:
      ridgequiz desk week5
    """
    from ridgequiz.errors import BadInput
    from ridgequiz.web import server
    from ridgequiz.web.desk.app import create_app
    from ridgequiz.web.desk.guard import Guard
    from ridgequiz.workflows.desk import Desk

    try:
        listener = server.listen(host, _USUAL_PORT if port is None else port)
    except BadInput:
        if port is not None:
            raise
        listener = server.listen(host, 0)
    with listener, closing(Desk(place)) as desk:
        guard = Guard.of(listener, host)
        app = create_app(desk, guard)
        if guard.is_shared:
            click.echo(_PLAIN_HTTP, err=True)
        click.echo(f"Open {server.address_of(listener)}{guard.token}/ in a browser.")
        click.echo("Keep the link from students. Press Ctrl-C to stop; every save is kept.")
        server.serve(app, listener, limits.UPLOAD_BYTES + limits.REQUEST_BYTES)
