"""Both commands as processes: who gets in, and what cannot stop them."""

import json
import socket
import subprocess
import time
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from spider_widget.cli import main, notebooks
from tests.command_line import MODULE, environment, fake_browser, get, running, started

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running(tmp_path_factory.mktemp("home"), "play") as address:
        yield address


def tab(address, **options):
    line = address.replace("http:", "ws:").replace("/?", "/board?")
    return connect(line, proxy=None, max_size=None, **options)


def answer(line, content):
    line.send(json.dumps({"method": "custom", "content": content}))
    while (message := json.loads(line.recv(30)))["method"] != "custom":
        pass
    return message["content"]


def test_the_page_needs_the_token_and_our_own_host_and_origin(address):
    bare, port = address.partition("?")[0], urlsplit(address).port
    assert get(address).status == get(address, Host=f"localhost:{port}").status == 200
    refused = [
        get(bare),
        get(f"{bare}?token=%C3%A4"),
        get(address[:-1]),
        get(address, Host=f"example.invalid:{port}"),
        get(address, Origin="http://127.0.0.1:1"),
    ]
    assert {each.status for each in refused} == {403}
    assert "spider-widget play erneut" in get(bare, **{"Accept-Language": "fr,de;q=0.8"}).text


def test_the_board_needs_the_token_and_our_own_origin(address):
    for wrong, origin in [(address[:-1], None), (address, "http://127.0.0.1:1"), (address, "null")]:
        with pytest.raises(InvalidStatus, match="403"), tab(wrong, origin=origin):
            pass


@pytest.mark.parametrize("path", ["alone.html", "../pyproject.toml", "api/kernels", "static/x.js"])
def test_it_serves_no_other_file(address, path):
    assert get(address.replace("/?", f"/{path}?")).status == 404


def test_a_page_cannot_set_the_code_of_the_others_and_nonsense_harms_nothing(address):
    with tab(address) as line, tab(address) as other:
        first = json.loads(line.recv(30))["state"]
        other.recv(30)
        for nonsense in [3, {}, {"method": "update", "state": []}, {"method": "custom"}]:
            line.send(json.dumps(nonsense))
        line.send(json.dumps({"method": "update", "state": {"_esm": "alert(1)", "other": 1}}))
        assert json.loads(other.recv(30))["state"] == {"_esm": first["_esm"]}
        assert answer(line, {"type": "__init__"})["error"] == "bad_command"
        line.send("[" * 100_000)
        with pytest.raises(ConnectionClosed):
            answer(line, {"type": "sync"})
    with tab(address) as line:
        assert "error" not in answer(line, {"type": "sync"})


def again(home, *arguments, **variables):
    options = {"env": environment(home, **variables), "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([*MODULE, "play", *arguments], stderr=subprocess.STDOUT, **options)


@pytest.mark.parametrize("command", [["play"], []], ids=["play", "notebooks"])
def test_the_browser_gets_a_link_that_works_once(tmp_path, command):
    browser, next_link = fake_browser(tmp_path)
    with started(tmp_path, *command, "--port=0", BROWSER=browser) as (_, address):
        link = next_link()
        assert address.rpartition("=")[2] not in link
        assert get(link[:-1]).status == 404
        assert get(link).headers["Location"] == address
        assert get(address).status == 200
        with pytest.raises(ConnectionError):
            get(link)


def test_a_second_command_opens_the_first_ones_page(tmp_path):
    browser, next_link = fake_browser(tmp_path)
    with running(tmp_path, "play") as address, again(tmp_path, BROWSER=browser) as second:
        assert get(next_link()).headers["Location"] == address
        assert f"running already, at {address}" in second.communicate(timeout=30)[0]
        assert second.returncode == 0
        with running(tmp_path, "play", SPIDER_WIDGET_JOURNAL=str(tmp_path / "other.db")) as other:
            assert other != address
    assert (tmp_path / "spider-widget" / "play").stat().st_mode & 0o077 == 0


def test_the_address_outlasts_a_kill_unless_another_program_has_taken_its_port(tmp_path):
    with again(tmp_path, "--no-browser", "--port=0") as first:
        address = next(line for line in first.stdout if "http:" in line).split()[-1]
        first.kill()
    with started(tmp_path, "play", "--no-browser") as (_, same):
        assert same == address
    with socket.create_server(("127.0.0.1", port := urlsplit(address).port)):
        with again(tmp_path, f"--port={port}") as refused:
            assert f"Port {port} cannot be used" in refused.communicate(timeout=30)[0]
        with started(tmp_path, "play", "--no-browser") as (_, new):
            assert urlsplit(new).query != urlsplit(address).query
            assert get(new).status == 200


def test_the_warm_up_runs_nothing_from_the_current_folder_and_is_done_once(tmp_path):
    (tmp_path / "random.py").write_text("open('ran', 'w')")
    with started(tmp_path, "play", "--no-browser", "--port=0") as (process, _):
        deadline = time.monotonic() + 300
        while not (tmp_path / "spider-widget" / "compiled.txt").exists():
            assert not (tmp_path / "ran").exists()
            assert time.monotonic() < deadline
            time.sleep(0.1)
    with started(tmp_path, "play", "--no-browser", "--port=0") as (process, _):
        assert process.children() == []


def test_no_jupyter_setting_stops_the_notebooks_or_opens_them_wider(tmp_path):
    settings = {
        "ServerApp": {"preferred_dir": "/", "certfile": "gone.pem", "allow_origin": "*"},
        "FileContentsManager": {"root_dir": "/"},
        "PasswordIdentityProvider": {"token": ""},
        "NotebookApp": {"ip": "0.0.0.0", "allow_remote_access": True},
    }
    for name in ("jupyter", "jupyter_server", "jupyter_lab", "jupyter_notebook"):
        (tmp_path / f"{name}_config.json").write_text(json.dumps(settings))
    variables = {"JUPYTER_TOKEN": "known", "JUPYTERLAB_DIR": str(tmp_path / "gone")}
    with running(tmp_path, JUPYTER_CONFIG_PATH=str(tmp_path), **variables) as address:
        assert "jupyter-config-data" in get(address).text
        files = address.replace("/lab/tree/examples/Start_here.ipynb", "/api/contents")
        listed = json.loads(get(files).text)["content"]
        assert {each["name"] for each in listed} == {"docs", "examples"}
        bare = files.partition("?")[0]
        refused = [get(bare), get(f"{bare}?token=known"), get(files, Host="example.invalid")]
        assert {each.status for each in refused} == {403}
        assert "Access-Control-Allow-Origin" not in refused[0].headers


def test_a_missing_jupyterlab_is_named(monkeypatch):
    monkeypatch.setattr("sys.argv", ["spider-widget"])
    monkeypatch.setattr(notebooks, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="needs JupyterLab, from Spider Widget's 'all' extra"):
        main.main()
