"""Starts Firefox or WebKit under Selenium. Playwright can drive only its own builds of them."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService


def program(name):
    path = shutil.which(name)
    if path is None:
        raise RuntimeError(f"{name} is not on PATH. tests/run_other_hosts installs it.")
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    """It has no headless mode, so it needs a display."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, WebKitService(program("WebKitWebDriver")))


BROWSERS = {"firefox": firefox, "webkit": webkit}


def start(name):
    os.environ["SE_OFFLINE"] = "true"  # Selenium must not download browsers or send statistics
    driver = BROWSERS[name]()
    driver.set_window_size(1400, 1100)
    driver.set_script_timeout(60)
    return driver
