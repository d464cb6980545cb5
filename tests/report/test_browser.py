import shutil

import pytest

from protclust.report import write_report
from protclust.store import Database

playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        yield browser


def opened(browser, path):
    # Without the page's own policy, which would hide a lapse in escaping.
    page = browser.new_page(offline=True, bypass_csp=True, viewport={"width": 800, "height": 900})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert requests == [path.as_uri()]
    return page


def test_texts_stay_text(browser, awkward, texts, tmp_path):
    names, note = texts
    page = opened(browser, write_report(awkward, tmp_path / "out.html").path)
    assert page.title().startswith("Protein annotation report") and not page.locator("script, img, i, b").count()
    assert sorted(map(str.strip, page.locator(".subjects td:nth-child(2)").all_text_contents())) == sorted(names)
    assert note in page.locator("dd").all_text_contents()
    links = page.locator("a").evaluate_all("links => links.map(link => link.href)")
    assert links and all(link.startswith("https://www.uniprot.org/") for link in links)

    page.get_by_text("Text for UniProt's feedback form").click()
    page.locator("pre").nth(1).click()
    assert page.evaluate("getSelection().toString()").strip() == page.locator("pre").nth(1).text_content()


def test_the_evidence_is_drawn_and_prints(browser, built_demo, tmp_path):
    written = write_report(Database(built_demo), tmp_path / "out.html", statuses=None)
    page = opened(browser, written.path)
    page.emulate_media(media="print")
    assert page.locator("article").count() == written.findings
    assert page.evaluate("document.documentElement.scrollWidth") == 800

    error = page.locator("article", has_text="Vacuolar ATP synthase subunit H").first
    short, long = (bar.bounding_box()["width"] for bar in error.locator("rect.range").all())
    assert short / long == pytest.approx(86 / 483, rel=0.02)
    assert not error.get_by_label("Tree").count()  # its namesakes are unrelated
    assert page.get_by_label("Tree").count()
    assert page.locator("article", has_text="Species by subunit").get_by_text("Aeropyrum").count()
    assert page.pdf().count(b"/Type /Page\n") > 3
