"""The paper's Table 2. A feature is a string, `row:value`, that is present or absent."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator

from .sentence import Marked, Sentence

TIME_WORDS = (
    *("ago", "already", "always", "ever", "just", "lately", "never", "now"),
    *("often", "recently", "since", "soon", "today", "tomorrow", "usually", "yesterday"),
)
REPORTING_WORDS = (
    *("added", "announced", "answered", "asked", "believed", "claimed", "explained"),
    *("knew", "replied", "reported", "said", "thought", "told", "wrote"),
)
PRONOUNS = ("i", "you", "he", "she", "it", "they", "we")
BE = ("be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re")
WISHES = ("wish", "wishes", "wished", "wishing", "only")
_BIN_STARTS = (0, 1, 2, 3, 4, 5, 8, 13, 21)

Row = Callable[[Sentence, int], Iterable[str]]


def extract(sentence: Sentence, number: int) -> list[str]:
    """The features of `sentence.forms[number]`."""
    features = (f"{name}:{value}" for name, row in ROWS.items() for value in row(sentence, number))
    return list(dict.fromkeys(features))


def row_of(feature: str) -> str:
    return feature.partition(":")[0]


def _form_words(sentence: Sentence, number: int) -> Iterator[str]:
    return _words(sentence, sentence.forms[number])


def _form_type(sentence: Sentence, number: int) -> Iterator[str]:
    return _type(sentence.forms[number])


def _other_forms(sentence: Sentence, number: int) -> Iterator[str]:
    for other in _others(sentence, number):
        yield from _words(sentence, other)
        yield from _type(other)


def _position(sentence: Sentence, number: int) -> Iterator[str]:
    place = _place(sentence, number)
    remaining = len(sentence.texts) - 1 - place
    yield f"from_start={_bin(place)}"
    yield f"from_end={_bin(remaining)}"
    if place < 3:
        yield "first_three"
    if remaining < 3:
        yield "last_three"
    names = [i for i, text in enumerate(sentence.texts) if i and text[:1].isupper()]
    yield from _nearest("person", place, names + sentence.find(*PRONOUNS))


def _wish(sentence: Sentence, number: int) -> Iterator[str]:
    place = _place(sentence, number)
    wishes = [
        words[-1]
        for words, name in sentence.forms
        if words[-1] < place and (name == "wish" if name else sentence.lower(words[-1]) in WISHES)
    ]
    if wishes:
        yield "before"
        yield f"forms_between={_forms_between(sentence, max(wishes), place)}"


def _conditional(sentence: Sentence, number: int) -> Iterator[str]:
    place, ifs = _place(sentence, number), sentence.find("if")
    if earlier := [i for i in ifs if i < place]:
        yield "if_before"
        yield f"forms_between={_forms_between(sentence, earlier[-1], place)}"
    if 0 in ifs:
        yield "if_first"
    for role, mate in _mates(sentence, number, ifs):
        for value in (*_words(sentence, mate), *_type(mate)):
            yield f"{role}_{value}"
        left, right = sorted((place, mate.words[0]))
        between = set(map(sentence.lower, range(left + 1, right)))
        yield from (f"{role}_across={word}" for word in (",", "then") if word in between)


def _mates(sentence: Sentence, number: int, ifs: list[int]) -> Iterator[tuple[str, Marked]]:
    """The other clause's verb form. The `if` itself has both clauses' forms as mates."""
    own = sentence.forms[number]
    verbs = [form for form in sentence.forms if form.words[-1] not in ifs]
    for place in ifs:
        before = [form for form in verbs if form.words[-1] < place]
        after = [form for form in verbs if form.words[-1] > place]
        clauses = dict(zip(("condition", "main"), after[:1] + (before[-1:] or after[1:2])))  # noqa: B905
        if own.words[-1] == place or own in clauses.values():
            yield from ((role, form) for role, form in clauses.items() if form != own)


def _punctuation(sentence: Sentence, number: int) -> Iterator[str]:
    place, commas = _place(sentence, number), sentence.find(",")
    marks = [text[-1] for text in sentence.texts[-3:] if not text.strip(".?!")]
    yield f"end={marks[-1] if marks else 'none'}"
    yield from _nearest("comma_before", place, [i for i in commas if i < place])
    yield from _nearest("comma_after", place, [i for i in commas if i > place])


def _time(sentence: Sentence, number: int) -> Iterable[str]:
    return map(sentence.lower, sentence.find(*TIME_WORDS))


def _reported_speech(sentence: Sentence, number: int) -> Iterable[str]:
    return map(sentence.lower, sentence.find(*REPORTING_WORDS))


def _be(sentence: Sentence, number: int) -> Iterator[str]:
    if any(sentence.lower(i) in BE for i in sentence.forms[number].words):
        yield "inside"


def _verb_tag(sentence: Sentence, number: int) -> Iterator[str]:
    yield sentence.tags[sentence.forms[number].words[-1]]


def _other_verb_tags(sentence: Sentence, number: int) -> Iterator[str]:
    return (sentence.tags[other.words[-1]] for other in _others(sentence, number))


def _nearby_tags(sentence: Sentence, number: int) -> Iterator[str]:
    words = sentence.forms[number].words
    for step in (-2, -1, 1, 2):
        i = step + (words[0] if step < 0 else words[-1])
        yield f"{step:+}={sentence.tags[i] if 0 <= i < len(sentence.tags) else 'none'}"


def _tag_between_forms(tag: str) -> Row:
    def row(sentence: Sentence, number: int) -> Iterator[str]:
        place = _place(sentence, number)
        places = [other.words[0] for other in _others(sentence, number)]
        previous = max((i for i in places if i < place), default=place)
        following = min((i for i in places if i > place), default=place)
        for side, left, right in (("before", previous, place), ("after", place, following)):
            if found := [i for i in range(left + 1, right) if sentence.tags[i] == tag]:
                yield side
                yield from _nearest(side, place, found)

    return row


def _words(sentence: Sentence, form: Marked) -> Iterator[str]:
    yield from (f"auxiliary={sentence.lower(i)}" for i in form.words[:-1])
    yield f"content={sentence.lower(form.words[-1])}"


def _type(form: Marked) -> Iterator[str]:
    if form.form:
        yield f"type={form.form}"


def _others(sentence: Sentence, number: int) -> list[Marked]:
    return [form for i, form in enumerate(sentence.forms) if i != number]


def _place(sentence: Sentence, number: int) -> int:
    return sentence.forms[number].words[0]


def _forms_between(sentence: Sentence, left: int, right: int) -> int:
    return _bin(sum(left < form.words[0] < right for form in sentence.forms))


def _nearest(name: str, place: int, candidates: list[int]) -> Iterator[str]:
    if candidates:
        yield f"{name}={_bin(min(abs(i - place) for i in candidates))}"


def _bin(count: int) -> int:
    return _BIN_STARTS[bisect_right(_BIN_STARTS, count) - 1]


BASIC: dict[str, Row] = {
    "form_words": _form_words,
    "form_type": _form_type,
    "other_forms": _other_forms,
    "position": _position,
    "wish": _wish,
    "conditional": _conditional,
    "punctuation": _punctuation,
}
LEXICAL: dict[str, Row] = {"time": _time, "reported_speech": _reported_speech, "be": _be}
POS: dict[str, Row] = {
    "verb_tag": _verb_tag,
    "other_verb_tags": _other_verb_tags,
    "nearby_tags": _nearby_tags,
    "conjunction": _tag_between_forms("CC"),
    "preposition": _tag_between_forms("IN"),
}
ROWS = BASIC | LEXICAL | POS
