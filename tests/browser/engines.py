"""WebKit and Firefox, through WebDriver: Playwright drives only its own builds of them."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from benchmarks import servers
from tests.needs import missing


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(
        f"{names[0]} is not installed"
    )


@contextmanager
def remote(command, port, options):
    with (
        servers.serving(command, port) as service,
        webdriver.Remote(service.url, options=options) as driver,
    ):
        yield driver


def webkit():
    port, options = servers.free_port(), webdriver.WebKitGTKOptions()
    command = [program("xvfb-run"), "-a", program("WebKitWebDriver"), f"--port={port}"]
    found = max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), default=None)
    options.binary_location = str(found or missing("WebKit's MiniBrowser is not installed"))
    options.add_argument("--automation")
    return remote(command, port, options)


def firefox():
    port, options = servers.free_port(), webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return remote([program("geckodriver"), f"--port={port}"], port, options)
