"""Choosing among proposals, with a head that ranks them as it is told."""

import numpy
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_senses.model import Reading
from spacy_tsd.dictionary import read_dictionary
from spacy_tsd.selection import analyse


class Ranking:
    dictionary = read_dictionary()
    threshold = 0.0

    def __init__(self, best_first):
        self.scores = {key: len(best_first) - i for i, key in enumerate(best_first)}

    def validity(self, reading, proposals):
        assert set(self.scores) <= {p[:2] for p in proposals}
        return numpy.array([self.scores.get(p[:2], -1) for p in proposals])

    def sense_probabilities(self, reading, starts, forms):
        return numpy.zeros((len(forms), 0))


def select(tagged, *best_first):
    words, tags = map(list, zip(*(item.split("/") for item in tagged.split()), strict=True))
    reading = Reading(Doc(Vocab(), words=words), numpy.zeros((len(words), 0)), tags, tags)
    return [form[:2] for form in analyse(reading, Ranking(best_first)).forms]


def test_coordinated_groups_share_an_auxiliary():
    washed, dried = ("present_perfect", (1, 2)), ("present_perfect", (1, 4))
    assert select("we/PRP have/VBP washed/VBN and/CC dried/VBN", dried, washed) == [washed, dried]


def test_other_groups_do_not():
    call, put, did_put = ("past_simple", (0, 5)), ("past_simple", (4,)), ("past_simple", (0, 4))
    tagged = "Did/VBD the/DT man/NN you/PRP put/VBD call/VB"
    assert select(tagged, call, did_put, put) == [put, call]


def test_a_head_is_no_auxiliary_but_may_be_a_trigger():
    said, trigger = ("past_perfect", (1, 2)), ("reported_speech", (2,))
    had = "past_simple", (1,)
    assert select("he/PRP had/VBD said/VBN", trigger, said, had) == [said, trigger]
