import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from companion.cli.http_server import LARGEST_UPLOAD
from companion.settings import ROOT
from tests.support.processes import Server


@pytest.fixture
def heeding_ctrl_c():
    """A shell's background job ignores Ctrl+C, and a server that it starts would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.sqlite
@pytest.mark.usefixtures("heeding_ctrl_c")
@pytest.mark.skipif(sys.platform == "win32", reason="cannot send Ctrl+C to one process")
def test_a_body_over_the_limit_is_refused_unread_and_ctrl_c_stops_the_server_quietly(tmp_path):
    with Server(tmp_path) as server, closing(HTTPConnection("127.0.0.1", server.port)) as phone:
        phone.request("POST", "/api/v1/import", headers={"Content-Length": str(LARGEST_UPLOAD + 1)})
        answer = phone.getresponse()
        assert (answer.status, b"Request Entity Too Large" in answer.read()) == (413, True)
        assert server.call("", "POST", "circles").status_code == 201
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=60) == 0
    assert server.output.endswith("Ctrl+C stops the app.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="has no such limit")
@pytest.mark.parametrize(("ceiling", "expected"), [(256, "96 256"), (1024, "480 1024")])
def test_with_the_256_files_of_macos_it_asks_for_more_and_takes_no_more_connections_than_fit(ceiling, expected):
    program = f"""
from resource import *
from companion.cli.http_server import _room_for_connections
setrlimit(RLIMIT_NOFILE, (256, {ceiling}))
print(_room_for_connections(), getrlimit(RLIMIT_NOFILE)[0])"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == expected
