import json
import runpy
from pathlib import Path

import pytest
import spacy

pytest.importorskip("torch")
SCRIPT = Path(__file__).parents[2] / "scripts" / "finetune.py"

RECIPE = "present_simple.recipe"
ADDED = f"""\
format_version: 1
{RECIPE}: {{gloss: A step in cooking, example: You stir the soup., time: general, reality: open}}
"""
STEPS = [(verb, food) for verb in ("stir", "boil", "taste", "pour") for food in ("soup", "milk")]
PLACES = ["town", "village", "valley", "city", "county", "region"]
GOOD = {"text": "She hasn’t left the bank.", "nouns": [{"text": "bank", "sense": "bank.n.01"}]}


@pytest.fixture
def finetune(capsys):
    """Runs the script on some lines, and gives its messages if it stops."""
    main = runpy.run_path(str(SCRIPT))["main"]

    def run(lines, added=None, newline="\n"):
        lines = [line if isinstance(line, str) else json.dumps(line) for line in lines]
        Path("labels.jsonl").write_bytes(("\ufeff" + newline.join(lines)).encode())
        if added:
            Path("added.yaml").write_text(added)
        try:
            main([Path("labels.jsonl")], Path("tuned"), added and Path("added.yaml"))
        except SystemExit:
            return capsys.readouterr().err

    return run


def test_both_components_learn_and_keep_the_rest(finetune, nlp):
    steps = [
        {"text": f"Next you {verb} the {food}.", "tenses": [{"words": [verb], "sense": RECIPE}]}
        for verb, food in STEPS
    ]
    plants = [
        {"text": f"The {place} has a plant.", "nouns": [{"text": "plant", "sense": "plant.n.03"}]}
        for place in PLACES
    ]
    curly = {"words": ["has", [11, 15]], "sense": "present_perfect.result"}
    lines = [*steps * 10, "", *plants * 10, GOOD | {"tenses": [curly]}]
    assert finetune(lines, ADDED, newline="\r\n") is None
    tuned = spacy.load("tuned")
    assert nlp("The district has a plant")[-1]._.sense != "plant.n.03"
    assert tuned("The district has a plant")[-1]._.sense == "plant.n.03"
    doc = tuned("Next you warm the sauce. The dog crossed the river yesterday.")
    step, other = doc.spans["tenses"]
    assert (step._.tense_sense, step._.tense_info.gloss) == (RECIPE, "A step in cooking")
    assert (other._.tense_sense, doc[7]._.sense) == ("past_simple.event", "dog.n.01")
    assert "already exists" in finetune([GOOD])


def test_every_bad_line_is_reported_before_training(finetune):
    def noun(**label):
        return {
            "text": "The bank by the bank has a vlog.",
            "nouns": [{"sense": "bank.n.01"} | label],
        }

    def tense(words, sense):
        return {"text": "She has left.", "tenses": [{"words": words, "sense": sense}]}

    bad = {
        "not JSON": "{“text”: “A dog.”}",
        "give an object": "[1]",
        "give `text`": {"nouns": []},
        "under nouns or tenses": {"text": "A dog.", "noun": []},
        "each with a `sense`": {"text": "A dog.", "nouns": [{"text": "dog"}]},
        "occurs 2 times": noun(text="bank"),
        "occurs 0 times": noun(text="river"),
        "hold 'ban', not whole words": noun(start=4, end=7),
        "no place in the text": noun(start=4),
        "offsets of 'vlog' hold 'bank'": noun(start=4, end=8, text="vlog"),
        "no WordNet sense of 'bank', which has bank.n.01": noun(start=4, end=8, sense="dog.n.01"),
        "WordNet has no noun 'vlog'": noun(text="vlog"),
        "two labels": GOOD | {"nouns": GOOD["nouns"] * 2},
        "names no form": tense(["has", "left"], "perfect.result"),
        "Use one of present_perfect.": tense(["has", "left"], "present_perfect.nope"),
        "find no past_perfect": tense(["has", "left"], "past_perfect.earlier"),
    }
    _, *errors = finetune([GOOD, "", *bad.values()]).splitlines()
    for number, (error, message) in enumerate(zip(errors, bad, strict=True), 3):
        assert error.startswith(f"labels.jsonl, line {number}: ") and message in error
    assert not Path("tuned").exists()


@pytest.mark.parametrize(
    ("added", "message"),
    [
        (ADDED, f"No label uses the new sense '{RECIPE}'"),
        (ADDED.replace("general", "soon"), "with a time from"),
        (ADDED.replace("present_simple", "aorist"), "'aorist.recipe': begin with one of"),
        (ADDED.replace("recipe", "imperative"), "is taken"),
    ],
)
def test_bad_added_senses(finetune, added, message):
    assert message in finetune([GOOD], added)
