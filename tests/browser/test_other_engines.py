"""A short journey through every page in WebKit and Firefox, in a narrow window."""

import pytest
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.servers import SETTLED
from dicecore.questions.pages import PAGES
from tests.browser import engines

KEEP_CRASHES = """window.crashes = [];
    addEventListener('error', event => crashes.push(event.message));
    addEventListener('unhandledrejection', event => crashes.push(String(event.reason)));"""
TOO_WIDE = """const main = document.querySelector('.stMain');
    return main.scrollWidth > main.clientWidth + 1"""


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        redrawn = (ElementClickInterceptedException, StaleElementReferenceException)
        self.until = WebDriverWait(driver, 60, 0.1, ignored_exceptions=redrawn).until

    def find(self, selector, text=""):
        def shown(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            return next((one for one in found if text in one.text and one.is_displayed()), None)

        return self.until(shown, f"no {selector} with “{text}”")

    def press(self, selector, text=""):
        self.until(lambda _: self.find(selector, text).click() or True)

    def settle(self):
        self.until(lambda driver: driver.execute_script(f"return !!({SETTLED})()"), "unsettled")

    def open(self, page):
        self.press(".st-key-top button", "Menu")
        self.press("nav[aria-label=Menu] a", PAGES[page].name)
        self.find("#root h1", PAGES[page].question)
        self.settle()


@pytest.fixture(params=[engines.webkit, engines.firefox], ids=["webkit", "firefox"])
def visitor(request):
    with request.param() as driver:
        driver.set_window_size(500, 900)  # Firefox goes no narrower
        yield Visitor(driver)


def test_every_page_answers(visitor, server):
    driver = visitor.driver
    driver.get(f"{server.url}/?ask=d8+vs+d6")
    driver.execute_script(KEEP_CRASHES)
    visitor.find("#root .answer", "56.25%")
    visitor.settle()

    for page in list(PAGES)[1:]:
        visitor.open(page)
        assert visitor.find(".headline").text, page
        assert not driver.find_elements(By.CSS_SELECTOR, ".stException"), page
        assert not driver.execute_script(TOO_WIDE), page

    visitor.open("matchup")
    visitor.find(".stTextInput input").send_keys(Keys.CONTROL, "a")
    visitor.find(".stTextInput input").send_keys("100", Keys.ENTER)
    visitor.find(".answer", "100 ")
    visitor.settle()
    assert "a=100" in driver.current_url
    visitor.find(".stPlotlyChart .main-svg")

    visitor.press(".st-key-top button", "Share")
    visitor.find(".share .address", "a=100")
    visitor.settle()
    visitor.press(".share .address")
    assert "a=100" in driver.execute_script("return String(getSelection())")  # a tap selects it all
    assert driver.execute_script("return crashes") == []
