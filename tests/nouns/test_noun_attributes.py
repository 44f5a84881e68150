import dataclasses

import pytest
import spacy


def test_candidates_are_every_sense_best_first(both):
    token = both("The bank approved our loan.")[1]
    scores = [score for _, score in token._.sense_candidates]
    assert len(scores) == 10 and scores == sorted(scores, reverse=True)
    assert sum(scores) == pytest.approx(1)
    assert token._.sense_candidates[0] == (token._.sense, token._.sense_score)


def test_sense_info_is_wordnets_for_this_lemma(both):
    info = both("The bank approved our loan.")[1]._.sense_info
    assert (info.key, info.offset, info.supersense) == ("bank%1:14:00::", 8420278, "noun.group")
    assert info.gloss.startswith("a financial institution") and "banking_company" in info.lemmas
    assert (info.ancestors[0], info.ancestors[-1]) == ("financial_institution.n.01", "entity.n.01")
    with pytest.raises(dataclasses.FrozenInstanceError):
        info.gloss = ""


def test_a_known_nouns_hypernyms_sum_the_candidates_under_them(both):
    token = both("The dog barked at the postman.")[1]
    assert [name for name, _ in token._.hypernyms] == list(token._.sense_info.ancestors[:10])
    pairs = list(zip(token._.sense_candidate_infos, token._.sense_candidates, strict=True))
    for name, score in token._.hypernyms:
        assert score == pytest.approx(sum(p for info, (_, p) in pairs if name in info.ancestors))


def test_an_unknown_words_hypernyms_follow_its_context(both):
    pipe = both.get_pipe("protobox_sense")

    def kinds(text):
        (token,) = [token for token in both(text) if token.text == "blicket"]
        return {a for name, _ in token._.hypernyms[:3] for a in pipe.sense_info(name).ancestors}

    assert "organism.n.01" in kinds("A furry blicket hopped across the grass, wagging its tail.")
    assert "organism.n.01" not in kinds("He tightened the bolt with a steel blicket.")


def test_an_unknown_words_hypernyms_follow_its_spelling(both):
    hypernyms = dict(both("She bought a new hoverbike.")[4]._.hypernyms)
    assert {"bicycle.n.01", "motorcycle.n.01"} & set(hypernyms)


def test_the_config(both):
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense", config={"novelty_threshold": 0, "n_hypernyms": 2})
    token = nlp("The dog barked.")[1]
    assert token._.is_novel and token._.sense == "dog.n.01" and len(token._.hypernyms) == 2
    assert not both("The dog barked.")[1]._.is_novel


def test_the_rest_of_the_document_counts(both):
    def river(text):
        doc = both(text + " Nothing more was said." * 30 + " Then we reached the bank.")
        return dict(doc[-2]._.sense_candidates)["bank.n.01"]

    assert river("Willows lined the bank of the river, and reeds grew on the far bank.") > river(
        "The bank raised its rates, so investors moved their deposits to another bank."
    )


def test_boxes_lie_inside_their_hypernyms_more_than_inside_others(both):
    head = both.get_pipe("protobox_sense").model.attrs["head"]
    names = ["dog.n.01", "animal.n.01", "building.n.01"]
    boxes = head.sense_boxes([head.inventory.row(name) for name in names])
    inside, around = head.geometry.log_containments(boxes.take([0]), boxes.take([1, 2]))
    assert inside[0] > inside[1] and inside[0] > around[0]


def test_disambiguate_keeps_to_the_given_lemma(both):
    doc = both.make_doc("The customs of the village")
    targets = [(doc[1:2], "customs"), (doc[4:5], "no such lemma")]
    listed, unknown = both.get_pipe("protobox_sense").disambiguate(doc, targets)
    assert [(info.key, score) for info, score in listed] == [("customs%1:21:00::", 1.0)]
    assert unknown == []
