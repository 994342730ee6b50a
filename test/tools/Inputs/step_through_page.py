"""Steps through the trace of promote.mlir in Chromium."""
import pathlib
import sys

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

sys.path.insert(0, str(pathlib.Path(__file__).parents[2] / "support"))
from browser import open_page  # noqa: E402

with open_page(sys.argv[1]) as browser:
    def text(selector):
        return "\n".join(node.text for node in browser.find_elements(By.CSS_SELECTOR, selector))

    def press(*keys):
        browser.find_element(By.TAG_NAME, "body").send_keys(*keys)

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
