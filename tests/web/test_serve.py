import re
import signal
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner
from practising import BANK, exercise

from ridgequiz.cli import main
from ridgequiz.web.server import listen


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_serve_opens_a_link_made_by_another_process_and_stops_on_ctrl_c(app):
    command = [sys.executable, "-m", "ridgequiz", "serve", str(BANK), "--port", "0"]
    link = f"/problem/{exercise('mixed').id}"
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1]
            connection = HTTPConnection("127.0.0.1", int(port), timeout=30)
            connection.request("GET", link)
            assert connection.getresponse().read() == app.test_client().get(link).data
            connection.close()
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0
        finally:
            server.kill()


def test_a_port_in_use_is_explained():
    with listen("127.0.0.1", 0) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", str(BANK), "--port", port])
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.output
