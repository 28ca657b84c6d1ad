"""What stops a server from starting is one line, with the cause and the cure."""

import re
import socket
import sqlite3
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest
import typer

from parlour.cli.launch import launch
from parlour.cli.listening import announce, listen
from parlour.cli.settings import Settings
from tests.support.processes import Parlour, free_port, run_parlour


def refusal(*flags, **env):
    result = run_parlour("serve", *flags, PARLOUR_PORT=str(free_port()), **env)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), result
    return result.stderr


def test_it_says_where_it_is_and_where_games_are_kept(server):
    assert f"{server.url}/" in server.output()
    assert "parlour.sqlite3" in server.output()


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal("--port", port, "--data", tmp_path)
    assert f"Port {port} is already in use" in line
    assert "--port" in line


def test_the_version_is_printed():
    assert run_parlour("--version").stdout == f"parlour {version('parlour')}\n"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_the_ipv6_wildcard_serves_ipv4_too():
    with listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()


def test_macos_is_told_of_airplay(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(typer.Exit):
        monkeypatch.setattr(sys, "platform", "darwin")
        monkeypatch.setattr("parlour.cli.listening.AIRPLAY_PORT", taken.getsockname()[1])
        listen(*taken.getsockname())
    assert "AirPlay Receiver" in capsys.readouterr().err


@pytest.mark.parametrize(("port", "is_refused"), [(5000, False), (6666, True), (10080, True)])
def test_the_host_is_told_of_a_port_that_browsers_refuse(capsys, port, is_refused):
    announce(SimpleNamespace(getsockname=lambda: ("127.0.0.1", port)), "a folder")
    assert (f"Browsers refuse port {port}" in capsys.readouterr().out) == is_refused


def test_windows_is_refused_several_workers(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("parlour.cli.launch.start_logging", lambda *_: None)
    with pytest.raises(typer.Exit):
        launch(Settings(workers=2, port=0))
    assert "Windows can't share a port" in capsys.readouterr().err


def test_an_unreachable_redis_is_named_without_its_password():
    port = free_port()
    line = refusal(PARLOUR_REDIS=f"redis://:hunter2@127.0.0.1:{port}")
    assert f"redis://127.0.0.1:{port}" in line
    assert "hunter2" not in line


def test_a_flag_outweighs_the_other_stores_environment_twin(tmp_path):
    url, unwritable = f"redis://127.0.0.1:{free_port()}", tmp_path / "file" / "games"
    unwritable.parent.touch()
    assert url in refusal("--redis", url, PARLOUR_DATA=str(unwritable))
    assert str(unwritable) in refusal("--data", unwritable, PARLOUR_REDIS=url)


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose a writable folder" in refusal("--data", tmp_path / "file" / "games")


def test_a_second_server_on_one_file_until_the_first_is_killed(tmp_path):
    with Parlour("--data", tmp_path):
        assert "Another server is using" in refusal("--data", tmp_path)
    with Parlour("--data", tmp_path) as second:
        assert second.is_ready()


def test_a_file_of_a_newer_format_is_left_untouched(tmp_path):
    path = tmp_path / "parlour.sqlite3"
    with sqlite3.connect(path) as database:
        database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    assert "newer Parlour" in refusal("--data", tmp_path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--redis", "localhost"], "redis://"),
        (["--redis", "redis://127.0.0.1:1", "--data", "x"], "not both"),
        (["--workers", "2"], "need --redis"),
        (["--trust-proxy", "caddy"], "--trust-proxy takes"),
    ],
)
def test_flags_that_make_no_sense(flags, words):
    assert words in refusal(*flags)


def test_an_origin_that_no_page_has_is_only_warned_of(tmp_path):
    useless = ["", "club.example", "https://club.example/games", "https://*.club.example"]
    flags = [f"--allow-origin={origin}" for origin in ("file://", *useless)]
    with Parlour("--data", tmp_path, *flags) as server:
        assert re.findall(r"No page has the origin '(.*)'", server.output()) == useless
