"""The page, in headless Chromium."""

import shutil
from pathlib import Path

import pytest
import spacy

import spacy_senses
from spacy_senses.errors import SensesError

TEXT = "Has she not crossed the river? He told us to wait for the vlog about money in the bank."
HOSTILE = '<img src="x.png" onerror="document.title=1"></div><script>document.title=1</script>'
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense")
    nlp.add_pipe("tense_sense")
    return nlp


@pytest.fixture
def show(browser, cli, write):
    """Opens a text's page at a phone's width, and checks that it loads nothing else."""
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.set_default_timeout(10_000)
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def show(text, name="a.txt"):
        write(name, text)
        cli("annotate --format html -o page.html", name)
        page.goto(Path("page.html").resolve().as_uri())
        assert requests == [page.url]
        return page

    yield show
    page.close()


def labels_under(page, words):
    return page.locator(f'.marked:has(> span:text-is("{words}")) > button')


def test_a_noun_shows_its_sense_gloss_alternatives_and_hypernyms(show, nlp):
    page = show(TEXT)
    bank = nlp(TEXT)[-2]
    assert page.locator(".card:visible").count() == 0
    assert labels_under(page, "bank").inner_text() == bank._.sense
    labels_under(page, "bank").click()
    card = page.locator(".card:visible").inner_text()
    runner_up = bank._.sense_candidate_infos[1]
    for part in bank._.sense_info.gloss, runner_up.name, runner_up.gloss, bank._.hypernyms[0][0]:
        assert part in card


def test_a_novel_noun_stands_out(show):
    page = show(TEXT)
    colour = "label => getComputedStyle(label).backgroundColor"
    novel, known = labels_under(page, "vlog"), labels_under(page, "river")
    assert novel.inner_text() == "novel" and novel.evaluate(colour) != known.evaluate(colour)


def test_forms_with_gaps_and_overlaps(show):
    page = show(TEXT)
    has, crossed = labels_under(page, "Has"), labels_under(page, "crossed")
    assert has.get_attribute("popovertarget") == crossed.get_attribute("popovertarget")
    assert labels_under(page, "not").count() == 0
    verb, construction = labels_under(page, "told").all_inner_texts()
    assert verb.startswith("past simple") and construction.startswith("reported speech")


def test_it_works_by_keyboard(show):
    page = show(TEXT)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "Has … crossed" in page.locator(".card:visible").inner_text()
    page.keyboard.press("Escape")
    assert page.locator(".card:visible").count() == 0
    page.keyboard.press("Tab")
    assert page.locator(":focus").inner_text() == labels_under(page, "crossed").inner_text()


def test_it_fits_a_phone(show):
    page = show(f"{TEXT} The {'w' * 300} is long.", name=f"{'n' * 100}.txt")
    labels_under(page, "bank").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    card = page.locator(".card:visible").bounding_box()
    assert card["x"] >= 0 and card["x"] + card["width"] <= 360
    assert card["y"] >= 0 and card["y"] + card["height"] <= 640


def test_text_stays_text(show):
    text = f'The dog &amp; the {HOSTILE} crossed a "><i>river.'
    page = show(text, name="<i>&.txt")
    assert page.locator("img, script, i").count() == 0
    assert page.locator("h2").inner_text() == "<i>&.txt"
    page.evaluate("document.querySelectorAll('button').forEach(label => label.remove())")
    assert page.locator(".text").text_content() == text


def test_two_views_of_one_doc_share_a_notebook(browser, nlp):
    doc = nlp(TEXT)
    cells = [spacy_senses.render(docs)._repr_html_() for docs in (doc, [doc])]
    page = browser.new_page()
    page.set_content(f"<div hidden>{cells[0]}</div>{cells[1]}<p class='label'>the notebook's</p>")
    labels_under(page, "river").last.click()
    assert "river.n.01" in page.locator(".card:visible").inner_text()
    assert page.locator("p.label").evaluate("p => getComputedStyle(p).fontSize") == "16px"


def test_render_gives_a_page_and_refuses_what_is_not_annotated(nlp):
    assert str(spacy_senses.render(nlp.pipe([TEXT, ""]))).startswith("<!DOCTYPE html>")
    for wrong in TEXT, nlp.make_doc(TEXT):
        with pytest.raises(SensesError, match="protobox_sense"):
            spacy_senses.render(wrong)
