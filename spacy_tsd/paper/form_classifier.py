"""The paper's rule-based classifier: a form's name, from its auxiliaries and its verb's tag."""

from .sentence import Sentence

_CONDITIONS = ("if", "unless", "provided", "providing", "supposing", "long", "should")
_REMOTE_MODALS = ("would", "'d", "could", "might")
_WILL = ("will", "shall", "'ll", "wo", "sha")
_PAST = ("was", "were", "had", "did", "'d")
_HAVE = ("have", "has", "had", "'ve", "'d")
_TO = ("to", "na")


def classify_form(sentence: Sentence, number: int) -> str:
    """Words that are both a verb form and a trigger, as `said` can be, get the verb form."""
    places = sentence.forms[number].words
    words, tag = [sentence.lower(i) for i in places], sentence.tags[places[-1]]
    trigger = _trigger(sentence, number) if len(words) == 1 else None
    return trigger or _verb_form(words, tag)


def _trigger(sentence: Sentence, number: int) -> str | None:
    (place,) = sentence.forms[number].words
    word = sentence.lower(place)
    if word == "only":
        return "wish"
    if any(place in form.words[:-1] for form in sentence.forms):
        return "hypothetical_conditional"  # an inverted auxiliary
    if any(form.words[-1] == place and len(form.words) > 1 for form in sentence.forms):
        return "wish" if word.startswith("wish") else "reported_speech"
    if word not in _CONDITIONS or sentence.tags[place] == "VBD":
        return None
    later = [form.words[0] for form in sentence.forms if form.words[0] > place]
    is_past = bool(later) and sentence.tags[later[0]] == "VBD"
    remote = is_past and sentence.find(*_REMOTE_MODALS)
    return "hypothetical_conditional" if remote else "real_conditional"


def _verb_form(words: list[str], tag: str) -> str:
    first, auxiliaries = words[0], words[:-1]
    if first == "would" or (first == "'d" and (tag in ("VB", "VBP", "MD") or "have" in words)):
        return "would"
    if "gonna" in words or (len(words) > 2 and words[2] in _TO and words[1].startswith("go")):
        return "going_to"
    if any(word in _TO for word in words):
        return "used_to" if {"used", "use"} & set(words[:2]) else "be_to"
    if first in _WILL:
        time, perfect = "future", any(word in _HAVE for word in auxiliaries)
    else:
        time = (
            "past" if first in _PAST or (tag in ("VBD", "VBN") and not auxiliaries) else "present"
        )
        has = first == "'s" and tag != "VBG" and "being" not in words
        perfect = bool(auxiliaries) and (first in _HAVE or "been" in words or has)
    progressive = bool(auxiliaries) and (tag == "VBG" or "being" in auxiliaries)
    aspects = ["perfect"] * perfect + ["progressive"] * progressive
    return "_".join([time, *(aspects or ["simple"])])
