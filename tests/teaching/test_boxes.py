import io

import numpy
import pytest

from spacy_senses.errors import SensesError


def test_a_hypernym_contains_its_hyponym_and_not_the_reverse(nouns):
    animal, dog, hotel = nouns.boxes(["animal.n.01", "dog.n.01", "hotel.n.01"])
    assert (dog.low < dog.high).all() and dog.name == "dog.n.01"
    assert 1 >= animal.contains(dog) > animal.contains(hotel) > 1000 * dog.contains(animal)
    both = animal.contains(dog), dog.contains(animal)
    assert dog.overlap(animal) == pytest.approx(2 / (1 / both[0] + 1 / both[1]))


def test_a_usage_has_the_box_of_its_context(nlp, nouns):
    river, money = nouns.boxes(["bank.n.01", "depository_financial_institution.n.01"])
    fishing = nouns.box(nlp("We fished from the muddy river's bank")[-1])
    saving = nouns.box(nlp.make_doc("She borrowed money from the bank")[-1:])
    assert fishing.overlap(river) > fishing.overlap(money)
    assert saving.overlap(money) > saving.overlap(river)


def test_a_token_stands_for_its_multiword_noun(nlp, nouns):
    doc = nlp("We ate ice cream.")
    assert nouns.box(doc[2]).name == "ice cream"
    assert (nouns.box(doc[2]).low == nouns.box(doc[2:4]).low).all()


def test_a_taught_box_is_centred_among_its_examples(nlp, nouns):
    examples = ["I watch her vlog", "He films a daily vlog"]
    nouns.add_sense("vlog.video", ["vlog"], examples)
    taught, *usages = nouns.boxes(["vlog.video", *(nlp(text)[-1] for text in examples)])
    mean = numpy.mean([box.low + box.high for box in usages], axis=0)
    assert taught.low + taught.high == pytest.approx(mean, abs=1e-4)


def test_what_has_no_box(nlp, nouns):
    for target in "dog", nlp("a  dog")[1], nlp("a dog")[1:1], 7:
        with pytest.raises(SensesError):
            nouns.box(target)
    with pytest.raises(SensesError, match="is no box"):
        nouns.box("dog.n.01").contains("cat.n.01")


def test_a_plot_has_each_interval_and_both_probabilities(nlp, nouns):
    pytest.importorskip("matplotlib")
    usage, dog, cat = nouns.boxes([nlp(r"a $\nope$ dog")[1:], "dog.n.01", "cat.n.01"])
    figure = usage.plot(dog, cat)
    figure.savefig(io.BytesIO())
    for axes, other in zip(figure.axes, (dog, cat), strict=True):
        title = axes.get_title("left")
        assert f"P({other.name} | {usage.name}) = {other.contains(usage):.3g}" in title
        assert f"P({usage.name} | {other.name}) = {usage.contains(other):.3g}" in title
        assert [bar.get_y() for bar in axes.containers[0]] == pytest.approx(other.low)
