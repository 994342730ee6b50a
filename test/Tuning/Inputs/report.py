"""Reads the sample database's report as a spreadsheet would, and with --page as Chromium does."""
from tuning import HERE, run
import csv
import io
import sys
from pathlib import Path

HOSTILE = "=1+1 </td><img src=x onerror='document.title=1'>"
sample = (HERE / "version-1.jsonl").read_text()
Path("db").write_text(sample.replace("seven is unlucky", HOSTILE).replace('"entry":"puppet"', f'"entry":"{HOSTILE}"'))

rows = list(csv.DictReader(io.StringIO(run(["baton", "report", "db", "db"]).stdout)))
assert len(rows) == sample.count("\n") - sample.count('"final"')
assert {row["choice:label"] for row in rows} == {"plain", '<b>bold, "quoted"</b>', ""}
assert {row["entry"] for row in rows} == {"matmul", "'" + HOSTILE}
assert [row["choice:fault"] for row in rows if row["best"] == "1" and row["choice:fault"]] == ["9"]
assert all(row["score"] for row in rows if row["outcome"] == "duplicate")
if "--page" not in sys.argv:
    sys.exit()

sys.path.insert(0, str(HERE.parent.parent / "support"))
from browser import open_page  # noqa: E402
from selenium.webdriver.common.by import By  # noqa: E402

run(["baton", "report", "db", "-o", "report.html"])
with open_page("report.html") as page:
    def get_texts(selector):
        return [node.text for node in page.find_elements(By.CSS_SELECTOR, selector)]

    assert any(HOSTILE in title for title in get_texts("h2")) and "with fault=9" in " ".join(get_texts(".best"))
    assert len(get_texts("svg circle")) == len([row for row in rows if row["seconds"]])
    assert all(line.size["width"] > 500 for line in page.find_elements(By.CSS_SELECTOR, "svg path"))
    assert {caption.split()[0] for caption in get_texts("caption")} == {"rows", "finish", "fault"}
    assert get_texts(".inert code") == ["label"]
    reasons = get_texts(".rejections tr")
    assert any(reason.startswith("2 pruned") and "too tall to vectorize" in reason for reason in reasons), reasons
    assert any(HOSTILE in reason for reason in reasons) and any("wrong argument 1" in reason for reason in reasons)
    assert page.title == "Baton tuning report" and not get_texts("img, b") and not page.get_log("browser")
    assert not page.execute_script("return performance.getEntriesByType('resource')")
