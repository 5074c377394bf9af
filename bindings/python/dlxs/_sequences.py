"""Arguments that hold several values.

Nearly anything in Python can be iterated over, but a string gives its letters, a mapping its keys,
a frame its column names and a set an order that changes from run to run. So no argument is iterated
over until it has come through here.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, MappingView, Set
from typing import Any

_NUMBER = re.compile(r"\d+")


def is_frame(table: object) -> bool:
    return hasattr(table, "columns")


def is_set(values: object) -> bool:
    return isinstance(values, Set) and not isinstance(values, MappingView)


def to_list(column: object) -> Any:
    """The method by which NumPy or pandas, polars, or pyarrow makes a list of a column."""
    methods = (getattr(column, name, None) for name in ("tolist", "to_list", "to_pylist"))
    return next(filter(None, methods), None)


def require_ordered(name: str, values: object) -> None:
    is_text = isinstance(values, str | bytes | bytearray)
    if is_text or isinstance(values, Mapping) or is_set(values) or is_frame(values):
        found = type(values).__name__
        advice = "; pass its keys() or its values()" if isinstance(values, Mapping) else ""
        raise TypeError(f"{name} must be a list, a column or an array, not {found}{advice}")


def ordered(name: str, values: Any) -> Iterable[Any]:
    """Values whose order matters. Those of a column become Python's own, which equal the user's."""
    require_ordered(name, values)
    plain: Iterable[Any] = convert() if (convert := to_list(values)) else values
    try:
        return iter(plain)
    except TypeError:
        raise TypeError(f"{name} must be a list, not {type(values).__name__}") from None


def unordered(name: str, values: Any) -> Iterable[Any]:
    """Values that may be a set. That is sorted, since seeds and parts depend on the order."""
    return sorted(values, key=_spelling) if is_set(values) else ordered(name, values)


def pair(name: str, values: Any) -> tuple[Any, Any]:
    # A range would pass for a pair of ends when it has two values.
    both = () if isinstance(values, range) else tuple(ordered(name, values))
    if len(both) != 2:
        raise ValueError(f"{name} must be a pair, not {values!r}")
    return both


def ends(name: str, value: Any) -> tuple[Any, Any]:
    """The least and the most, from a pair or from one number."""
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    return (value, value) if is_one or getattr(value, "ndim", 1) == 0 else pair(name, value)


def index_of(values: object) -> Any:
    """The labels that pandas has for the rows, if any."""
    return getattr(values, "index", None) if hasattr(values, "iloc") else None


def require_aligned(name: str, values: object, labels: Any) -> None:
    """Refuses a column whose index would pair it with `labels` otherwise than its order does."""
    index = index_of(values)
    if index is None or labels is None or len(index) != len(labels):
        return
    if index.equals(labels) or list(index) == list(labels):
        return
    # Pandas numbers the rows of any new column, so those labels say nothing of other ones.
    is_numbered = list(range(len(index))) in (list(index), list(labels))
    if not is_numbered or set(index) == set(labels):
        raise ValueError(
            f"the index of the {name} does not match: reindex() to pair them by label, "
            "or pass to_numpy() to pair them by position"
        )


def require_reading_order(labels: Iterable[object]) -> None:
    """Refuses cells whose numbered labels, such as r1c1, say that they are not read by position."""
    names = [str(label) for label in labels]
    templates = [_NUMBER.sub("0", name) for name in names]
    for usual, times in Counter(templates).most_common(1):
        if "0" not in usual or 2 * times <= len(names):
            return
        previous: list[int] = []
        for name, template in zip(names, templates, strict=True):
            numbers = list(map(int, _NUMBER.findall(name)))
            if template != usual or numbers < previous:
                fault = "is out of order" if template == usual else "is unlike the others"
                raise ValueError(
                    f"the label {name!r} {fault}: select the cells in reading order, "
                    "or pass to_numpy() to take them as they stand"
                )
            previous = numbers


def _spelling(value: object) -> str:
    """A `repr` that is the same in every process."""
    if isinstance(value, frozenset):
        return repr(sorted(map(_spelling, value)))
    return repr(tuple(map(_spelling, value)) if isinstance(value, tuple) else value)
