import json
import shutil
from pathlib import Path

import pytest

TEXTS = [
    "She films a vlog about her travels.",
    "His vlogs are watched by millions.",
    'I watched the vlog: it was "long" and #1.',
    "The new vlog shows how to bake bread.",
    "Our cockapoo barks at the postman.",
    "The vet examined the cockapoo's paw.",
    "The dog swam across the river.",
]
HOSTILE = "She films a vlog <img src=x onerror=document.title=1> \x1b[31m &amp; " + "w" * 300


@pytest.fixture(autouse=True)
def _corpus(_in_a_new_folder):
    save(TEXTS)


def save(texts):
    Path("a.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))


def reports(cli, options=""):
    out, _ = cli(f"discover a.jsonl --format jsonl {options}")
    return [json.loads(line) for line in out.splitlines()]


def test_groups_are_ranked_and_described(cli):
    vlog, cockapoo = reports(cli, "--min-count 2")
    assert (vlog["word"], vlog["count"], cockapoo["word"]) == ("vlog", 4, "cockapoo")
    assert {"{before}{text}{after}".format(**e) for e in vlog["examples"]} == set(TEXTS[:4])
    assert vlog["nearest_sense"] is None and len(vlog["hypernyms"]) == 3
    assert reports(cli, "--top 1") == reports(cli, "--min-count 3") == [vlog]
    assert "His [vlogs] are watched" in cli("discover a.jsonl")[0]


def test_one_word_can_have_two_new_senses(cli):
    food = ["We ate spicy zorp with rice.", "Fry the zorp in butter.", "She ate a bowl of zorp."]
    people = ["The zorp shook my hand.", "An old zorp greeted me.", "A young zorp spoke to us."]
    save(food + people)
    groups = [{"{before}{text}{after}".format(**e) for e in r["examples"]} for r in reports(cli)]
    assert sorted(groups, key=min) == [set(people), set(food)]


def test_a_frequent_word_is_counted_whole(cli):
    save(["A vlog. " * 100] * 7)
    assert sum(report["count"] for report in reports(cli)) == pytest.approx(700, abs=2)


def test_the_senses_file_loads_and_then_nothing_is_new(cli):
    cli("discover a.jsonl --min-count 2 --write-senses new.yaml")
    out, err = cli("discover a.jsonl --senses new.yaml --write-senses none.yaml")
    assert out == "" and "No word has enough" in err
    assert "vlog.new1" in cli("annotate a.jsonl --senses new.yaml")[0]
    assert "vlog.new1" not in cli("annotate a.jsonl --senses none.yaml")[0]


def test_it_overwrites_nothing(cli):
    Path("new.yaml").write_text("edited")
    assert "already exists" in cli("discover a.jsonl --write-senses new.yaml", status=1)[1]
    assert "is an input" in cli("discover a.jsonl --write-senses a.jsonl --overwrite", status=1)[1]
    assert Path("new.yaml").read_text() == "edited"


def test_control_codes_stay_off_the_terminal_and_the_file_still_loads(cli, nouns):
    save([HOSTILE] * 3)
    out, _ = cli("discover a.jsonl --write-senses new.yaml")
    assert "\x1b" not in out and r"\x1b[31m" in out
    nouns.load_senses("new.yaml")
    assert "vlog.new1" in [sense.name for sense in nouns.taught_senses]


def test_the_page_fits_a_phone_loads_nothing_and_keeps_text_as_text(cli):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    save([*TEXTS, HOSTILE.replace("\x1b", "")])
    cli("discover a.jsonl --format html -o page.html")
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page, requests = browser.new_page(viewport={"width": 360, "height": 640}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(Path("page.html").resolve().as_uri())
        first = page.locator(".groups > li").first
        assert first.locator("h2").inner_text().startswith("1. vlog 5 novel uses")
        assert set(first.locator("mark").all_inner_texts()) == {"vlog", "vlogs"}
        assert "<img src=x onerror=document.title=1> [31m &amp;" in first.inner_text()
        assert page.locator("img, script").count() == 0 and requests == [page.url]
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
