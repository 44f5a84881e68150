import numpy
import pytest
import torch

from spacy_protobox.geometry import Boxes, Geometry

HARD = Geometry(intersection_temperature=1e-6, volume_temperature=1e-3)


@pytest.fixture(params=range(5))
def pair(request):
    rng = numpy.random.default_rng(request.param)
    return [Boxes.around(*rng.normal(size=(2, 50, 8))) for _ in range(2)]


def test_a_case_worked_by_hand():
    a = Boxes(numpy.array([0.0, 0.0]), numpy.array([2.0, 2.0]))
    b = Boxes(numpy.array([1.0, -1.0]), numpy.array([5.0, 3.0]))
    # They share 1 x 2, of a's 4 and b's 16.
    assert numpy.exp(HARD.log_containments(a, b)) == pytest.approx([1 / 2, 1 / 8], rel=1e-4)
    assert numpy.exp(HARD.log_overlap(a, b)) == pytest.approx(1 / 5, rel=1e-4)


def test_shares_are_probabilities_and_overlap_lies_between_them(pair):
    inside, around = Geometry().log_containments(*pair)
    overlap = Geometry().log_overlap(*pair)
    assert (inside <= 0).all() and (around <= 0).all()
    assert (numpy.minimum(inside, around) <= overlap + 1e-9).all()
    assert (overlap <= numpy.maximum(inside, around) + 1e-9).all()


def test_overlap_is_symmetric_and_ignores_a_shift(pair):
    a, b = pair
    shifted = [Boxes(box.low + 3, box.high + 3) for box in (b, a)]
    assert Geometry().log_overlap(a, b) == pytest.approx(Geometry().log_overlap(*shifted))


def test_a_box_is_inside_its_enlargement(pair):
    box = pair[0]
    inside, around = Geometry().log_containments(box, Boxes(box.low - 1, box.high + 1))
    assert inside == pytest.approx(0, abs=1e-6)
    assert (around < -1).all()


def test_torch_agrees_with_numpy(pair):
    tensors = [Boxes(*map(torch.tensor, box)) for box in pair]
    assert Geometry().log_overlap(*tensors).numpy() == pytest.approx(Geometry().log_overlap(*pair))


def test_distant_boxes_still_attract():
    centre, width = torch.full((4,), 500.0, requires_grad=True), torch.zeros(4)
    Geometry().log_overlap(Boxes.around(centre, width), Boxes.around(width, width)).backward()
    assert (centre.grad < -0.5).all()
