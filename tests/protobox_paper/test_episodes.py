from itertools import chain
from random import Random

import pytest

from spacy_protobox.paper.training.episodes import EpisodeMaker, Sizes
from spacy_protobox.paper.training.instances import Instance
from spacy_protobox.paper.training.splits import Use
from spacy_protobox.wordnet import load_wordnet
from spacy_senses.errors import SensesError

COUNTS = {
    ("dog", "dog.n.01"): 9,
    ("dog", "frump.n.01"): 2,
    ("cat", "cat.n.01"): 7,
    ("cat", "guy.n.01"): 1,
    ("poodle", "poodle.n.01"): 6,
    ("animal", "animal.n.01"): 8,
    ("person", "person.n.01"): 30,
    ("oak", "oak.n.02"): 6,
}
NEAREST_SEEN = {
    "dog.n.01": "animal.n.01",
    "cat.n.01": "animal.n.01",
    "poodle.n.01": "dog.n.01",
    "frump.n.01": "person.n.01",
    "guy.n.01": "person.n.01",
}


def maker(sizes, seed=0):
    instances = [
        Instance((lemma, sense, str(number)), 0, 1, Use(lemma, load_wordnet().rows[sense]))
        for (lemma, sense), count in COUNTS.items()
        for number in range(count)
    ]
    return EpisodeMaker(instances, sizes, Random(seed))


def senses(instances):
    return {instance.words[1] for instance in instances}


@pytest.mark.parametrize("seed", range(5))
def test_an_epoch_has_each_word_once_with_all_its_senses_and_their_hypernyms(seed):
    asked = []
    for episode in maker(Sizes(2, 128, 5, 64), seed).with_hypernyms():
        words = {query.use.lemma for query in episode.queries}
        own = {sense for lemma, sense in COUNTS if lemma in words}
        above = {NEAREST_SEEN[sense] for sense in own if sense in NEAREST_SEEN}
        assert len(words) == 2
        assert sorted(group[0].words[1] for group in episode.supports) == sorted(own | above)
        asked += words
    assert sorted(asked) == sorted({lemma for lemma, _ in COUNTS})


@pytest.mark.parametrize("kind", [EpisodeMaker.with_hypernyms, EpisodeMaker.by_word])
@pytest.mark.parametrize("seed", range(5))
def test_supports_and_queries_are_disjoint_and_bounded(kind, seed):
    episodes = list(kind(maker(Sizes(3, 128, 5, 6), seed)))
    assert episodes
    for episode in episodes:
        everything = [*chain(*episode.supports), *episode.queries]
        assert len(set(everything)) == len(everything)
        assert 1 <= len(episode.queries) <= 6
        assert all(1 <= len(group) <= 5 and len(senses(group)) == 1 for group in episode.supports)
        assert senses(episode.queries) <= senses(chain(*episode.supports))


def test_the_limit_on_senses_drops_hypernyms_and_never_a_words_own():
    for limit, expected in [(1, 2), (3, 3), (9, 4)]:
        episodes = maker(Sizes(1, limit, 5, 64)).with_hypernyms()
        (dog,) = [episode for episode in episodes if episode.queries[0].use.lemma == "dog"]
        assert len(dog.supports) == expected
        assert senses(chain(*dog.supports[:2])) == {"dog.n.01", "frump.n.01"}


def test_metric_episodes_ask_about_rare_senses_of_ambiguous_words():
    (episode,) = maker(Sizes(32, 128, 5, 64)).by_word()
    assert senses(episode.queries) == {"dog.n.01", "frump.n.01", "cat.n.01"}


def test_the_seed_decides_the_episodes():
    first, again, other = (list(maker(Sizes(2, 9, 5, 9), s).with_hypernyms()) for s in (0, 0, 1))
    assert first == again != other


def test_sizes_below_one_are_refused():
    with pytest.raises(SensesError, match="1 or more"):
        Sizes(32, 128, 0, 64)
