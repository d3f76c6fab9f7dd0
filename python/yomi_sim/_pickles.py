"""The version of a pickle. `_native` checks its own parts, such as the results revision."""

import pickle
from typing import Any

from yomi_sim import _native

# Raised whenever the attributes of a `Versioned` class change.
FORMAT = 1


class Versioned:
    """An object whose pickle is read as it was meant, or else is refused in so many words."""

    __slots__ = ()

    def __getstate__(self) -> tuple[int, str, dict[str, Any]]:
        return FORMAT, _native.VERSION, self._state()

    def __setstate__(self, pickled: tuple[int, str, dict[str, Any]]) -> None:
        format, version, state = pickled
        if format != FORMAT:
            raise pickle.UnpicklingError(
                f"yomi_sim {_native.VERSION} cannot read this pickle: it has format {format}, from "
                f"version {version}; load it with that version"
            )
        self._restore(state)

    def _state(self) -> dict[str, Any]:
        return dict(vars(self))

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
