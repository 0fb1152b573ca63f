"""Bytes for a cold load of the Matchup page, counted on the wire. The target is one half."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Browser

from benchmarks.measure import header, row
from benchmarks.servers import Server, chromium, dashboard, nginx, settle, streamlit_run


@contextmanager
def counting_relay(server: Server) -> Iterator[tuple[int, list[int]]]:
    """A port that passes everything on to `server`, and the sizes of what comes back."""
    received: list[int] = []

    def pump(source: socket.socket, sink: socket.socket, sizes: list[int]) -> None:
        with suppress(OSError), sink:
            while data := source.recv(65536):
                sizes.append(len(data))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def accept() -> None:
        with suppress(OSError):
            while True:
                client, _ = listener.accept()
                upstream = socket.create_connection(("127.0.0.1", server.port))
                for ends in ((client, upstream, []), (upstream, client, received)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1], received


def loads(browser: Browser, server: Server) -> tuple[int, int]:
    """Bytes for a first visit, and for a second in the same browser."""
    with counting_relay(server) as (port, received), browser.new_context() as context:
        totals = []
        for _ in range(2):
            page = context.new_page()
            page.goto(f"http://127.0.0.1:{port}/matchup")
            page.wait_for_selector(".answer")
            settle(page)
            page.wait_for_timeout(1000)
            totals.append(sum(received))
        return totals[0], totals[1] - totals[0]


def main() -> None:
    header("Served by", "Cold load", "Share of uncompressed", "Second visit")
    with (
        streamlit_run() as first,
        streamlit_run() as second,
        nginx(first, second) as proxy,
        dashboard() as command,
        chromium() as browser,
    ):
        ways = {"`streamlit run`, uncompressed": first, "nginx": proxy, "`dicecore`": command}
        measured = {name: loads(browser, server) for name, server in ways.items()}
    plain = next(iter(measured.values()))[0]
    for name, (cold, again) in measured.items():
        row(name, f"{cold / 1e6:.2f} MB", f"{cold / plain:.0%}", f"{again / 1e3:.0f} kB")
