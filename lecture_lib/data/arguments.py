"""Checks on the arguments that say how much data to make."""

from numbers import Real

from lecture_lib.support.checks import check_count

MAX_VALUES = 250_000_000  # 2 GB of float64


def check_size(name: str, value: int, values_each: int = 0) -> None:
    """Refuse anything but a whole number from 1, or more items of `values_each` than fill 2 GB."""
    most = MAX_VALUES // values_each if values_each else float("inf")
    check_count(name, value, most, "that would take more than 2 GB of memory")


def check_between(name: str, value: float, low: float, high: float = float("inf")) -> None:
    """Refuse anything but a finite number from low to high."""
    if not (isinstance(value, Real) and low <= value <= high and abs(value) < float("inf")):
        raise ValueError(
            f"{name} must be a finite number from {low:g} to {high:g}, but it is {value!r}."
        )
