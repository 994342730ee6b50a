"""Steps through the trace of promote.mlir in Chromium."""
import os
import pathlib
import shutil
import sys

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
             "disable-component-update", "disable-sync", "window-size=1400,800"]:
    options.add_argument("--" + flag)
if os.geteuid() == 0:
    options.add_argument("--no-sandbox")

with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
    def text(selector):
        return "\n".join(node.text for node in browser.find_elements(By.CSS_SELECTOR, selector))

    def press(*keys):
        browser.find_element(By.TAG_NAME, "body").send_keys(*keys)

    browser.get(pathlib.Path(sys.argv[1]).resolve().as_uri())
    assert text("#title") == "transform.structured.match"
    assert "%matmul = transform.structured.match" in text(".current")
    assert "</script><img src=x" in text("#script")

    press(Keys.ARROW_RIGHT)
    assert "tile_using_forall" in text(".current")
    assert "%matmul = linalg.matmul" in text("#handles")
    assert "</script><b>bold</b>" in text(".removed")
    assert "scf.forall" in text(".added")

    press("n", "n", "n")
    assert "promote_if_one_iteration" in text(".current")
    assert "@simplify, iteration 2" in text("#chain")
    if len(sys.argv) > 2:
        browser.save_screenshot(sys.argv[2])

    press(Keys.END)
    assert text("#title") == "transform.apply_cse"
    press(Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
    assert text("#title") == "transform.structured.vectorize"
    browser.find_elements(By.CSS_SELECTOR, "#script div")[11].click()
    assert "transform.foreach" in text("#title")

    assert not browser.find_elements(By.CSS_SELECTOR, "img, b")
    assert browser.title == "Baton trace"
    assert not browser.get_log("browser")
