"""A phone may ask for its file long after it was made."""

from urllib.request import urlopen

import pytest

from benchmarks import servers
from tests.browser.acting import enter, press, save


@pytest.mark.parametrize("start", [servers.dashboard, servers.streamlit_run])
def test_a_file_outlasts_everybodys_reruns(visit, start):
    with start() as server:
        page = visit(f"{server.url}/matchup?a=3d6")
        with page.expect_download() as download:
            save(page, "matchup.csv")
        press(page, "Save")
        for roll in ("4d6", "5d6", "7d6"):  # Streamlit sweeps all files after any visitor's run
            enter(page, "First roll", roll)
            servers.settle(page)
        with urlopen(download.value.url) as late:
            assert late.read() == download.value.path().read_bytes()
            assert download.value.suggested_filename in late.headers["Content-Disposition"]
