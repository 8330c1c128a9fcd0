"""Traits: the features by which a move is valued, for many deals at once.

A trait is a name and some features, each a small whole number for every option. It has a table of
tuned weights with an axis for each feature, and an option's value is the sum of its weights.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.players.arrays import Flags, Ints


class Scale(NamedTuple):
    """A feature that runs from 0 to `most`. Larger values count as `most`."""

    most: int
    values: Ints | int


Feature = Scale | Flags | bool
Trait = tuple[str, *tuple[Feature, ...]]


class Cells(NamedTuple):
    """Where the options' weights are: at `start + places` in a flat table of `size` cells."""

    name: str
    size: int
    start: int
    places: Ints


def cells_of(trait: Trait) -> Cells:
    size, start = 1, 0
    varying, axes = [], []
    for feature in trait[:0:-1]:
        most, values = feature if isinstance(feature, Scale) else (1, feature)
        if isinstance(values, np.ndarray):
            varying.append(values)
            axes.append((most, size))
        else:
            start += size * min(most, values)
        size *= most + 1
    mosts, strides = _columns(tuple(axes))
    # On large batches `np.ravel_multi_index` takes twice as long. No table outgrows 16 bits.
    stacked = np.minimum(np.array(varying, np.int16), mosts)
    return Cells(trait[0], size, start, np.einsum("f,fo->o", strides, stacked))


@cache
def _columns(axes: tuple[tuple[int, int], ...]) -> tuple[Ints, Ints]:
    mosts, strides = np.array(axes, np.int16).T
    return mosts[:, None].copy(), strides.copy()
