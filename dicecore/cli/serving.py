"""Start the dashboard, for this machine or for a meetup."""

import socket
import sys

from dicecore.errors import DiceError

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


def start(port: int, *, meetup: bool) -> None:
    host = EVERY_NETWORK if meetup else LOOPBACK
    _check_port(host, port)
    print(f"dicecore is starting at http://localhost:{port} (Ctrl+C stops it)", flush=True)
    if meetup:
        _announce(port)
    try:  # slow to load, so only once the flags are good
        from dicecore.dashboard.server import serve
    except DiceError as bad_setting:
        sys.exit(str(bad_setting))

    serve({"server.address": host, "server.port": port})


def _check_port(host: str, port: int) -> None:
    with socket.socket() as probe:
        if sys.platform != "win32":  # a port just left by an earlier run is free
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            sys.exit(
                f"Port {port} is busy or not allowed ({error.strerror}). Stop what is using it, "
                f"or choose another: dicecore --port {8502 if port == 8501 else 8501}"
            )


def _announce(port: int) -> None:
    import segno

    from dicecore.dashboard import meetup

    urls = meetup.candidates(port)
    if not (url := next(iter(urls), "")):
        sys.exit("This machine is on no network. Join the room's Wi-Fi or start a hotspot first.")
    meetup.use(url)
    print(f"Phones on this network can open {url}")
    segno.make_qr(url).terminal(compact="utf" in sys.stdout.encoding.lower())
    if others := [other for other in urls if other != url]:
        print(f"If they can't reach it, choose another on the home page: {', '.join(others)}")
    sys.stdout.flush()
