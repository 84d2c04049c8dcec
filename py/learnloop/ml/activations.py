"""The bend in a neuron.

A neuron multiplies, adds, and then bends the total. Without the bend, any number of layers
could draw nothing but a straight line. Each bend comes with its steepness, found from its output.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from learnloop.ml.arrays import Array, above_zero
from learnloop.ml.losses import squash


class Activation(NamedTuple):
    bend: Callable[[Array], Array]
    steepness: Callable[[Array], Array | float]


ACTIVATIONS = {
    # Keep what is above zero and drop the rest.
    "relu": Activation(lambda total: total * above_zero(total), above_zero),
    # Squash to between -1 and 1.
    "tanh": Activation(np.tanh, lambda output: 1 - output * output),
    # Squash to between 0 and 1.
    "sigmoid": Activation(squash, lambda output: output * (1 - output)),
    # No bend at all.
    "linear": Activation(lambda total: total, lambda output: 1.0),
}
