"""The manual's recipe, in a real JupyterHub on loopback. It makes accounts, so it needs root."""

import os
import pwd
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spider_widget import Course, Lesson
from tests.browser import hosts
from tests.browser.notebook import Notebook, write_notebook
from tests.support import ROOT, lesson_at

PAGE = (ROOT / "docs" / "reference" / "jupyterhub.md").read_text("utf-8")
PEOPLE = {name: f"spider_{name}" for name in ("teacher", "ada", "ben")}
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allowed_users = {people!r}
c.Spawner.args = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def block(number, top):
    code = re.findall(r"^```\w+\n(.*?)^```", PAGE, re.M | re.S)[number]
    return re.sub(r"\b(teacher|ada|ben)\b", r"spider_\1", code).replace("/srv", str(top))


@pytest.fixture
def hub():
    with ExitStack() as stack:
        top = Path(tempfile.mkdtemp(prefix="spider-hub-"))
        stack.callback(shutil.rmtree, top)
        top.chmod(0o755)
        path = f"{top}/python/bin:{top}/node_modules/.bin:{os.environ['PATH']}"

        def shell(code, folder=top):
            subprocess.run(
                ["sh", "-ec", code], cwd=folder, env=os.environ | {"PATH": path}, check=True
            )

        for name in PEOPLE.values():
            shell(f"useradd --create-home --user-group --home-dir {top / name} {name}")
            stack.callback(shell, f"userdel --force {name}")
        shell("/usr/bin/python3 -m venv python; python -m pip install --quiet jupyterhub")
        shell("npm install --silent --prefix . configurable-http-proxy")
        shell(block(0, top), ROOT)
        ports, password = [free_port() for _ in range(3)], secrets.token_hex(16)
        config = CONFIG.format(*ports, password=password, people={*PEOPLE.values()})
        (top / "hub").mkdir(0o700)
        (top / "hub" / "jupyterhub_config.py").write_text(config)
        command = [top / "python" / "bin" / "jupyterhub"]
        process = subprocess.Popen(command, cwd=top / "hub", env={"PATH": path})
        stack.callback(process.wait)
        stack.callback(process.terminate)
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and not (top / "hub" / "jupyterhub-proxy.pid").exists():
            time.sleep(0.2)
        time.sleep(3)
        browser = stack.enter_context(hosts.chromium())

        def log_in(person):
            name, url = PEOPLE[person], f"http://127.0.0.1:{ports[0]}"
            file = write_notebook(top / name, [""])
            shutil.chown(top / name / file, name)
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{url}/hub/login")
            page.get_by_label("Username").fill(name)
            page.get_by_label("Password").fill(password)
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url(re.compile(f"{url}/user/{name}/lab"), timeout=120_000)
            page.goto(f"{url}/user/{name}/lab/tree/{file}")
            notebook = Notebook(page, None)
            notebook.wait_for_kernel()
            assert notebook.value("__import__('os').getuid()") == pwd.getpwnam(name).pw_uid
            return notebook

        yield top, log_in


def test_a_teacher_watches_two_pupils_who_cannot_touch_each_others_work(hub):
    top, log_in = hub
    teacher, ada, ben = map(log_in, PEOPLE)
    lesson = lesson_at("0: 4H | 9S 8H; 1: TS; 2: 9D", {"turn_up": 1})
    text = "".join(each.to_toml() for each in Course([lesson, Lesson.from_deal(1, 0)]).lessons)
    teacher.run(f"open('{top}/spider/course/week1.toml', 'w').write({text!r})")
    teacher.run_cell(block(2, top))
    for pupil, move in ((ada, "0>2"), (ben, "2>1")):
        pupil.run_cell(block(1, top))
        pupil.board().play(move)
    view = teacher.page.locator(".sw-class")
    for name in ("ada", "ben"):
        expect(view.get_by_role("button", name=PEOPLE[name])).to_contain_text(
            "1 move", timeout=15_000
        )
    expect(view).to_contain_text("1 pupil moved 9♦ to column 1")

    folder = f"{top}/spider/class/{PEOPLE['ada']}"
    paths = [f"{folder}/{PEOPLE['ada']}.json", folder, f"{top}/spider/course/week1.toml"]
    paths += [f"{top}/spider/class"]
    rights = f"[(os.access(x, os.R_OK), os.access(x, os.W_OK)) for x in {paths}]"
    ben.run("import os, contextlib, io, spider_widget as s")
    assert ben.value(rights) == [(False, False), (False, False), (True, False), (True, False)]
    ben.run(
        "assert not os.access(s.__file__, os.W_OK)\n"
        "with contextlib.redirect_stdout(io.StringIO()) as printed:\n"
        "    s.solve(s.Game(1, 0)), s.advise(s.Game(2, 1))"
    )
    assert ben.value("printed.getvalue()") == ""  # which would have said "Compiling"
