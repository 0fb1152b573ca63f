"""The command, installed copies, and replicas behind nginx. Every request stays on loopback."""

import shutil
import socket
import subprocess
import sys
import sysconfig
import venv
from urllib.parse import urlencode

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks import servers
from tests.browser.acting import save


def listening_on(server):
    sockets = server.family()[0].net_connections()
    return {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN}


def shared_link(page):
    page.get_by_role("button", name="Share").click()
    return page.locator(".share .address")


def test_the_command_listens_on_loopback_only(server):
    assert listening_on(server) == {"127.0.0.1"}


def test_a_busy_port_gets_a_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "dicecore", "--port", str(port)]
        result = subprocess.run(
            command, capture_output=True, text=True, timeout=60, cwd=servers.ROOT
        )
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} is busy") and "--port" in result.stderr


def test_meetup_shows_the_rooms_address(visit):
    room = "http://127.0.0.2:8501"  # only shown, never visited
    with servers.dashboard(
        "--meetup", env={"DICECORE_MEETUP_URL": room, "PYTHONUTF8": "1"}
    ) as meetup:
        assert listening_on(meetup) == {"0.0.0.0"}
        assert room in meetup.log.read_text() and "█" in meetup.log.read_text()
        home = visit(meetup.url)
        expect(home.locator(".share .address")).to_have_text(room)
        expect(home.locator(".share img")).to_be_visible()
        expect(shared_link(visit(f"{meetup.url}/play?set=oskar"))).to_have_text(
            f"{room}/play?set=oskar"
        )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_starts_the_same_dashboard(visit, tmp_path, source):
    def run(*command):
        subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)

    project = tmp_path / "project"
    shutil.copytree(
        servers.ROOT, project, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache")
    )
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", project)
        target = next(tmp_path.glob("dist/*.whl"))
    else:
        git = ["git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *step)
        target = f"git+{project.as_uri()}"
    # A new environment that borrows only the dependencies, so that no network is needed.
    venv.create(tmp_path / "env")
    libraries = next(tmp_path.glob("env/lib/*/site-packages"))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = tmp_path / "env/bin/python"
    run(
        python,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        target,
    )
    shutil.rmtree(project)

    port = servers.free_port()
    with servers.serving(
        [python.with_name("dicecore"), "--port", str(port)], port, cwd=tmp_path
    ) as copy:
        assert copy.family()[0].cwd() == str(libraries / "dicecore/_dashboard")
        page = visit(f"{copy.url}/designer")
        expect(page.locator(".answer")).to_contain_text("58.33%")
        expect(page.get_by_test_id("stSidebar")).to_have_count(0)  # so the settings came along


def test_replicas_behind_nginx_under_a_prefix(visit, needs_nginx):
    flag = "--server.baseUrlPath=dice"
    with (
        servers.streamlit_run(flag) as first,
        servers.streamlit_run(flag) as second,
        servers.nginx(first, second) as proxy,
    ):
        dice = [
            f"D{i}:"
            + " ".join(str(1000 + 3 * i + 211 * j + (i * j if i == 50 else 0)) for j in range(100))
            for i in range(51)
        ]
        link = f"{proxy.url}/dice/picker?" + urlencode({"die": dice, "rival": "D3"}, doseq=True)
        page = visit(link)
        answer = page.locator(".answer").text_content()
        assert "Take D50" in answer
        expect(shared_link(page)).to_have_text(link)
        page.keyboard.press("Escape")
        with page.expect_download() as download:  # served only by the session's own replica
            save(page, "picks.csv")
        assert "D50,D3" in download.value.path().read_text()

        script = page.locator("script[src]").first.evaluate("script => script.src")
        headers = page.request.get(script, headers={"Accept-Encoding": "gzip"}).headers
        assert (headers["content-encoding"], headers["x-cache"]) == ("gzip", "HIT")
        assert "immutable" in headers["cache-control"]

        (serving,) = [
            replica
            for replica in (first, second)
            if any(
                s.status == psutil.CONN_ESTABLISHED for s in replica.family()[0].net_connections()
            )
        ]
        serving.stop()
        page.reload()
        expect(page.locator(".answer")).to_have_text(answer, timeout=60_000)
