"""A short visit in Firefox, and in WebKit, which is the engine of Safari."""

import os
import shutil
from pathlib import Path

import pytest

from tests.labs.solutions import solution, write
from tests.site.visiting import PATIENCE_MS, served

webdriver = pytest.importorskip("selenium.webdriver")


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    driver, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    if "DISPLAY" not in os.environ:
        pytest.skip("needs a display, such as xvfb-run gives")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_game_a_return_a_review_and_a_lab(built, launch, tmp_path):
    from selenium.common import TimeoutException
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def until(script):
        try:
            wait = WebDriverWait(browser, PATIENCE_MS / 1000, 0.1)
            return wait.until(lambda _: browser.execute_script(f"return {script}"))
        except TimeoutException:
            pytest.fail(f"{script}\n{browser.execute_script('return document.body.innerText')}")

    def shows(text):
        until(f"document.getElementById('page').textContent.includes({text!r})")

    def keys(*typed):
        webdriver.ActionChains(browser, 0).send_keys(*typed).perform()

    with served(built) as address, launch() as browser:
        browser.get(f"{address}#mastermind?code=1213")
        stage = "getComputedStyle(document.querySelector('.screen .stage') ?? document.body)"
        until(f"[{stage}.userSelect, {stage}.webkitUserSelect].includes('none')")
        keys("1111", Keys.ENTER)
        shows("Row 1, 1 1 1 1")
        browser.refresh()
        shows("Row 1, 1 1 1 1")
        keys("1213", Keys.ENTER)
        shows("You won!")
        keys("v")
        shows("Accuracy")

        browser.get(f"{address}#pyturis?seed=3")
        until("document.querySelector('.screen canvas')")
        keys(Keys.SPACE * 20)
        shows("Game over.")

        browser.get(f"{address}#lab/sliding")
        upload = until("document.querySelector('input[type=file]')")
        upload.send_keys(str(write(tmp_path, solution("sliding")) / "palace.py"))
        shows("Replaced palace.py")
        until("document.querySelector('.runs .primary')").click()
        shows("Passed 5 of 5")
