"""Train the tense head. `TenseHead` computes the same functions in NumPy."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy
import torch
from spacy.training import Example
from torch.nn import functional

from spacy_senses.errors import SensesError
from spacy_senses.storage import Payload
from spacy_senses.training.learner import Learner

from ..classifier import kind_number, sense_exclusions
from ..dictionary import Dictionary, form_of, read_dictionary
from ..features import NEIGHBOURS, SHAPES, describe, neighbours
from ..gold import get_gold
from ..rules import VOICES, bundled_rules

HIDDEN = 128
FORM_LOSS_WEIGHT = 0.2  # only `classify` without a form uses that output
NO_SENSE = -1  # `<form>.other`


class TenseLearner(Learner):
    def __init__(
        self, dictionary: Path | None, rare_sense_power: float, dropout: float = 0.1
    ) -> None:
        super().__init__()
        self._dictionary_path = dictionary
        self._rare_sense_power = rare_sense_power
        self._dropout = dropout

    def build(
        self, get_examples: Callable[[], Iterable[Example]], width: int, weights: Payload
    ) -> None:
        self.dictionary = self._choose_dictionary(weights)
        self._sense_numbers = {sense: i for i, sense in enumerate(self.dictionary.senses)}
        self._calibration = {
            "temperature": weights.get("temperature", 1.0),
            "threshold": weights.get("threshold", 0.0),
        }
        values = _initial_values(width, self.dictionary)
        if weights:
            _continue_from(weights, values, self.dictionary)
        self.layer = torch.nn.ParameterDict(values)
        traits = _traits(self.dictionary)
        self.register_buffer("traits", traits)
        self.trait_output = torch.nn.Parameter(torch.zeros(HIDDEN, len(traits)))
        self.register_buffer("exclusions", torch.from_numpy(sense_exclusions(self.dictionary)))
        self.register_buffer("sense_weights", self._weigh_senses(get_examples()))

    def loss(
        self, examples: list[Example], vectors: torch.Tensor, starts: list[int]
    ) -> torch.Tensor | None:
        proposals, forms = self._rows(examples, starts)
        losses = []
        if proposals:
            losses.append(self._validity_loss(vectors, numpy.array(proposals)))
        if forms:
            losses.append(self._sense_loss(vectors, numpy.array(forms)))
        return torch.stack(losses).sum() if losses else None

    def export(self) -> Payload:
        parameters = {**self.layer, "sense_output": self._sense_output()}
        return {
            "dictionary": self.dictionary.entries,
            "parameters": {name: p.detach().cpu().numpy().copy() for name, p in parameters.items()},
            **self._calibration,
        }

    def _sense_output(self) -> torch.Tensor:
        return self.layer["sense_output"] + self.trait_output @ self.traits

    def _rows(self, examples: list[Example], starts: list[int]) -> tuple[list[Any], list[Any]]:
        """A row of integers for each proposal, and for each labelled form."""
        form_numbers = self.dictionary.forms
        proposals, forms = [], []
        for number, (example, start) in enumerate(zip(examples, starts, strict=True)):
            if (gold := get_gold(example.reference)) is None:
                continue
            if len(example.predicted) != len(example.reference):
                raise SensesError(
                    "A tense example's tokens differ from its reference's. Tokenise the corpus "
                    "with the pipeline's own tokenizer."
                )
            for form, words, voice, right in gold.proposals:
                kind = kind_number(form_numbers[form], voice)
                proposals.append((*describe([start + i for i in words]), kind, right))
            for sense, words in sorted(gold.forms, key=self._head_order):
                labels = form_numbers[form_of(sense)], self._sense_numbers.get(sense, NO_SENSE)
                forms.append((*describe([start + i for i in words]), *labels, number))
        return proposals, forms

    def _head_order(self, form: tuple[str, Any]) -> tuple[int, bool]:
        return form[1][-1], form_of(form[0]) in self.dictionary.constructions

    def _encode(self, vectors: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        ends = self._drop(vectors[rows[:, :2]].flatten(1))
        return torch.relu(ends @ self.layer["words"] + self.layer["shapes"][rows[:, 2]])

    def _validity_loss(self, vectors: torch.Tensor, table: numpy.ndarray) -> torch.Tensor:
        rows = torch.from_numpy(table).to(vectors.device)
        kinds, right = rows[:, 3], rows[:, 4].float()
        logits = (self._encode(vectors, rows) * self.layer["validity"][kinds]).sum(1)
        logits = logits + self.layer["validity_bias"][kinds]
        return functional.binary_cross_entropy_with_logits(logits, right, reduction="sum")

    def _sense_loss(self, vectors: torch.Tensor, table: numpy.ndarray) -> torch.Tensor:
        layer = self.layer
        rows = torch.from_numpy(numpy.hstack([table, neighbours(table[:, 5])])).to(vectors.device)
        forms, senses = rows[:, 3], rows[:, 4]
        states = self._encode(vectors, rows)
        known = states + layer["forms"][forms]
        around = functional.pad(known, (0, 0, 0, 1))[rows[:, 6:]].flatten(1)
        context = known @ layer["own"] + self._drop(around) @ layer["around"]
        logits = (known + torch.relu(context)) @ self._sense_output() + layer["sense_bias"]
        sense_loss = functional.cross_entropy(
            logits + self.exclusions[forms],
            senses,
            weight=self.sense_weights,
            ignore_index=NO_SENSE,
            reduction="sum",
        )
        form_logits = states @ layer["form_output"] + layer["form_bias"]
        form_loss = functional.cross_entropy(form_logits, forms, reduction="sum")
        return sense_loss + FORM_LOSS_WEIGHT * form_loss

    def _drop(self, values: torch.Tensor) -> torch.Tensor:
        return functional.dropout(values, self._dropout, self.training)

    def _choose_dictionary(self, weights: Payload) -> Dictionary:
        if self._dictionary_path is None:
            return Dictionary(weights["dictionary"]) if weights else read_dictionary()
        dictionary = read_dictionary(self._dictionary_path)
        if differing := set(dictionary.forms) ^ bundled_rules().forms:
            raise SensesError(
                f"{self._dictionary_path} and the rules disagree on the forms {sorted(differing)}. "
                "Give the dictionary exactly the forms of rules.yaml."
            )
        return dictionary

    def _weigh_senses(self, examples: Iterable[Example]) -> torch.Tensor:
        """Rare senses weigh more than their form's common ones. The mean label weighs 1."""
        golds = filter(None, (get_gold(example.reference) for example in examples))
        seen = Counter(sense for gold in golds for sense, _ in gold.forms)
        allowed = {*self.dictionary.senses, *(f"{form}.other" for form in self.dictionary.forms)}
        if unknown := set(seen) - allowed:
            raise SensesError(
                f"The corpus has senses that the dictionary lacks: {sorted(unknown)}. Correct "
                "them, or add them to a dictionary and give its path to the learner."
            )
        counts = torch.tensor([seen[sense] + 1.0 for sense in self.dictionary.senses])
        weights = counts**-self._rare_sense_power
        for columns in self.dictionary.columns.values():
            weights[columns] *= counts[columns].sum() / (counts * weights)[columns].sum()
        return weights


def _traits(dictionary: Dictionary) -> torch.Tensor:
    """Which senses have each name, time and reality.

    Senses share weights for these, so a rare `backshift` learns from other forms' common ones.
    """
    of_sense = [
        {("name", sense.partition(".")[2]), ("time", info.time), ("reality", info.reality)}
        for sense, info in dictionary.info.items()
    ]
    traits = sorted(set().union(*of_sense))
    return torch.tensor([[float(trait in own) for own in of_sense] for trait in traits])


def _initial_values(width: int, dictionary: Dictionary) -> dict[str, torch.Tensor]:
    forms, senses = len(dictionary.forms), len(dictionary.senses)

    def matrix(inputs: int, outputs: int) -> torch.Tensor:
        return torch.randn(inputs, outputs) * inputs**-0.5

    return {
        "words": matrix(2 * width, HIDDEN),
        "shapes": torch.zeros(SHAPES, HIDDEN),
        "validity": matrix(HIDDEN, forms * len(VOICES)).T.contiguous(),
        "validity_bias": torch.zeros(forms * len(VOICES)),
        "form_output": matrix(HIDDEN, forms),
        "form_bias": torch.zeros(forms),
        "forms": torch.randn(forms, HIDDEN) * 0.2,
        "own": matrix(HIDDEN, HIDDEN),
        "around": matrix(len(NEIGHBOURS) * HIDDEN, HIDDEN),
        "sense_output": matrix(HIDDEN, senses) * 0.1,  # a rare sense would keep its noise
        "sense_bias": torch.zeros(senses),
    }


def _continue_from(weights: Payload, values: dict[str, Any], dictionary: Dictionary) -> None:
    """Copy trained weights into `values`. Senses that are new keep their initial values."""
    trained = Dictionary(weights["dictionary"])
    if list(trained.forms) != list(dictionary.forms):
        raise SensesError(
            "The dictionary's forms differ from the trained model's. Keep them, in their order, "
            "or train with `bundled = false`."
        )
    kept = [sense for sense in dictionary.senses if sense in trained.info]
    old, new = ([d.senses.index(sense) for sense in kept] for d in (trained, dictionary))
    for name, array in weights["parameters"].items():
        if name.startswith("sense_"):
            values[name][..., new] = torch.tensor(array[..., old])
        else:
            values[name] = torch.tensor(array)
