import os
import re
import socket
import subprocess
import sys
import threading

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.cli.network import likeliest_first
from companion.settings import ROOT, Settings
from companion.web import create_app
from tests.support.processes import Server, environment


def refusal(*arguments, **settings):
    words = ["serve", "--host", "127.0.0.1", "--port", "0", *map(str, arguments)]
    result = CliRunner().invoke(main, words, env=environment(**settings))
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    return result.output


def test_it_says_where_it_is_and_keeps_the_secret_link_out_of_a_log(tmp_path):
    with Server(tmp_path) as server:
        assert server.call("", "POST", "circles").status_code == 201
    assert server.address in server.output
    assert "Keep this computer awake" in server.output
    assert "/open#" not in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_it_shows_the_same_home_circle_as_a_qr_code_at_every_start(tmp_path):
    def first_words():
        screen, terminal = os.openpty()
        command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", "0"]
        env = environment(data_dir=tmp_path, public_url="https://cards.example.org/")
        with subprocess.Popen(command, cwd=ROOT, env=env, stdout=terminal) as server, os.fdopen(screen, "rb", 0) as out:
            os.close(terminal)
            said = b""
            while b"Ctrl+C" not in said:
                said += out.read(4096)
            server.kill()
        return said.decode()

    said = first_words()
    assert "█" in said
    assert re.search(r"https://cards\.example\.org/open#[\w-]{22,}", said)[0] in first_words()


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is taken" in refusal("--port", port, data_dir=tmp_path)


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert f"{tmp_path / 'file' / 'data'} cannot be written" in refusal("--data-dir", tmp_path / "file" / "data")


@pytest.mark.parametrize(
    ("name", "value"),
    [("proxies", "yes"), ("public_url", "cards.example.org"), ("rate_limit", "0"), ("database_url", "mysql://x/y")],
)
def test_a_setting_that_cannot_be_used_is_named(tmp_path, name, value):
    assert f"COMPANION_{name.upper()}" in refusal(data_dir=tmp_path, **{name: value})


def test_home_wifi_comes_before_the_networks_of_containers():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.7")]
    assert likeliest_first(found) == ["192.168.1.7", "10.0.0.5", "172.17.0.1"]


def test_making_the_app_starts_no_thread_and_each_installation_keeps_a_secret_of_its_own(tmp_path):
    before = set(threading.enumerate())
    apps = [create_app(Settings(tmp_path / name)) for name in ("one", "one", "other")]
    assert set(threading.enumerate()) <= before
    assert apps[0].secret_key == apps[1].secret_key != apps[2].secret_key
    for app in apps:
        app.extensions["database"].close()
