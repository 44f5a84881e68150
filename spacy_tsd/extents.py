"""How far a construction runs: over its trigger and the verbs that it ties together."""

from bisect import bisect_right
from collections.abc import Sequence

from spacy.tokens import Doc

from .rules import Proposal

REACH = 40  # tokens on either side of a trigger
_ADVERBS = ("RB", "RBR", "RBS", "_SP")
_SUBJECT = (*_ADVERBS, "PRP", "EX", "DT", "PRP$", "JJ", "NN", "NNS", "NNP", "NNPS")
_BREAKS = (",", ":")
_RELATIVES = ("WDT", "WP", "WP$")

Group = tuple[int, int]  # a verb group's first and last token


class Extents:
    def __init__(
        self, doc: Doc, tags: Sequence[str], starts: list[int], verbs: Sequence[Proposal]
    ) -> None:
        """`verbs` are the Doc's verb forms, in order of their heads."""
        self._doc, self._tags, self._starts = doc, tags, [*starts, len(doc)]
        self._verbs = verbs
        self._heads = [verb.words[-1] for verb in verbs]

    def of(self, construction: Proposal, sense: str) -> tuple[int, int]:
        """The first token, and the one after the last."""
        trigger = construction.words[-1]
        sentence = bisect_right(self._starts, trigger)
        start = max(self._starts[sentence - 1], trigger - REACH)
        end = min(self._starts[sentence], trigger + REACH)
        groups = self._groups(start, end)
        own = [group for group in groups if trigger in group]
        before = [group for group in groups if group[1] < trigger and group not in own]
        after = [group for group in groups if group[1] > trigger and group not in own]
        if construction.form.endswith("conditional"):
            tied = self._clauses(trigger, own[:1] or after[:1], before, after)
        elif sense == "reported_speech.directive":
            tied = own[:1] + (self._infinitive(trigger, end) or after[:1])
        else:
            is_parenthesis = before and self._tags[min(trigger + 1, end - 1)] in (*_BREAKS, ".")
            tied = own[:1] + (before[-1:] if is_parenthesis or not after else after[:1])
        tokens = [trigger, *(i for group in tied for i in group)]
        return min(tokens), max(tokens) + 1

    def _clauses(
        self, trigger: int, condition: list[Group], before: list[Group], after: list[Group]
    ) -> list[Group]:
        """The condition's verb and the main clause's."""
        if not condition:
            return before[-1:]
        end = condition[0][1]
        later = [group for group in after if group[0] > end]
        past_break = [g for g in later if any(tag in _BREAKS for tag in self._tags[end : g[0]])]
        lead_in = self._tags[max(trigger - 2, 0) : trigger]
        opens_clause = "CC" in lead_in or lead_in[-1:] in (["IN"], ["WDT"], [":"], ["``"])
        if before and not (opens_clause and later):
            return condition + before[-1:]
        main = [g for g in past_break or later if self._tags[g[0] - 1] not in _RELATIVES]
        return condition + (main or later)[:1]

    def _groups(self, start: int, end: int) -> list[Group]:
        """Verb forms, and the groups led by modals that are no form, such as `could have gone`."""
        first, last = bisect_right(self._heads, start - 1), bisect_right(self._heads, end - 1)
        verbs = [verb.words for verb in self._verbs[first:last]]
        taken = {i for words in verbs for i in words}
        modals = [i for i in range(start, end) if self._tags[i] == "MD" and i not in taken]
        groups = [(words[0], words[-1]) for words in verbs]
        return sorted(groups + [(i, self._last_verb(i, end)) for i in modals])

    def _infinitive(self, trigger: int, end: int) -> list[Group]:
        groups = (
            (i, self._last_verb(i, end)) for i in range(trigger, end) if self._tags[i] == "TO"
        )
        return [(to, verb) for to, verb in groups if verb > to][:1]

    def _last_verb(self, leader: int, end: int) -> int:
        last = leader
        for i in range(leader + 1, end):
            if self._tags[i] in (("VB", "VBP") if last == leader else ("VB", "VBN", "VBG")):
                last = i
                if self._doc[i].lower_ not in ("be", "been", "being", "have", "'ve", "’ve"):
                    break
            elif self._tags[i] not in (_SUBJECT if last == leader else _ADVERBS):
                break
        return last
