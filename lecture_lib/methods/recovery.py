"""Marking a map against coordinates that are known to be true."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.methods.moments import standardize
from lecture_lib.support.arrays import Array
from lecture_lib.support.checks import as_points


def r_squared(Y: ArrayLike, truth: ArrayLike) -> Array:
    """For each column of `truth`, the share of its variance that a linear fit on Y explains."""
    Y, truth = as_points(Y, "Y"), standardize(truth)
    if len(Y) != len(truth):
        raise ValueError(f"Y has {len(Y)} rows and truth has {len(truth)}. Pass the same rows.")
    Y = Y - Y.mean(axis=0)
    errors = truth - Y @ np.linalg.lstsq(Y, truth)[0]
    return 1 - errors.var(axis=0) / truth.var(axis=0)
