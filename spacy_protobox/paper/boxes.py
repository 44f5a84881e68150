"""How the paper's model turns its raw outputs into Gumbel boxes."""

from ..geometry import Array, Boxes, Geometry, softplus
from .layers import sigmoid

GEOMETRY = Geometry(intersection_temperature=0.00036, volume_temperature=1 / 1.2471)
OFFSET_SHARPNESS = 10.0


def to_boxes(outputs: Array) -> Boxes:
    """The last axis holds a centre, then an offset. Every box lies in a cube of side 1.

    The cube is centred on zero, like the bundled model's boxes. That changes no volume.
    """
    dimensions = outputs.shape[-1] // 2
    centres = outputs[..., :dimensions]
    offsets = softplus(OFFSET_SHARPNESS * outputs[..., dimensions:]) / OFFSET_SHARPNESS
    return Boxes(sigmoid(centres - offsets) - 0.5, sigmoid(centres + offsets) - 0.5)
