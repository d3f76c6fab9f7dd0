"""Importing this registers the game `yomi` with OpenSpiel.

game = pyspiel.load_game("yomi", {"a": "rook", "b": "setsuki"})

Its parameters are `a`, `b`, `rules` and `position`, a file. Without characters it takes those of
the position, or else Grave and Jaina.
"""

from collections.abc import Callable, Mapping

import numpy as np

try:
    import pyspiel
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "yomi_sim.openspiel needs OpenSpiel; install the package with its extra, as "
        "'./python[openspiel]'"
    ) from missing

from yomi_sim import OBSERVATION_FIELDS, Game, _native

__all__ = ["YomiGame", "YomiState"]

_PARAMETERS = {"a": "", "b": "", "rules": "standard", "position": ""}
_CARDS = 54
_MOST_DECISIONS_A_ROUND = 1000

_TYPE = pyspiel.GameType(
    short_name="yomi",
    long_name="Yomi, second edition (unofficial)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=_native.ACTIONS,
    max_chance_outcomes=_CARDS,
    num_players=2,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=_native.MAX_ROUNDS * _MOST_DECISIONS_A_ROUND,
)


class YomiGame(pyspiel.Game):
    """One matchup. Player 0 is side A."""

    def __init__(self, params: Mapping[str, str] | None = None) -> None:
        super().__init__(_TYPE, _INFO, dict(params or {}))
        given = {**_PARAMETERS, **(params or {})}
        a, b, position = (given[name] or None for name in ("a", "b", "position"))
        self._start = Game(a, b, rules=given["rules"], position=position, explicit_chance=True)

    def __reduce__(self) -> tuple[type["YomiGame"], tuple[dict[str, str]]]:
        return YomiGame, (self.get_parameters(),)

    def new_initial_state(self) -> "YomiState":
        return YomiState(self, self._start.clone())

    def make_py_observer(
        self,
        iig_obs_type: pyspiel.IIGObservationType | None = None,
        params: Mapping[str, object] | None = None,
    ) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if (
            params
            or not kind.public_info
            or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            raise ValueError("yomi has only what one player sees, with or without perfect recall")
        return _Observer(kind.perfect_recall)


class YomiState(pyspiel.State):
    """A state, whose `match` is the `yomi_sim.Game` behind it, as a `Policy` takes it."""

    def __init__(self, game: YomiGame, match: Game) -> None:
        super().__init__(game)
        self.match = match

    def current_player(self) -> int:
        if (seat := self.match.seat) is not None:
            return seat
        return int(pyspiel.PlayerId.TERMINAL if self.match.is_over else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.match.is_over

    def returns(self) -> list[float]:
        return list(self.match.rewards)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.match.chance_outcomes()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "YomiState":
        """A state that the deciding `player` cannot tell from this one, with no history."""
        if player != self.match.seat:
            raise ValueError("only the player who is deciding can resample a state")
        return YomiState(self.get_game(), self.match.sample(int(sampler() * 2**53)))

    def _legal_actions(self, player: int) -> list[int]:
        return self.match.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.match.play(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"outcome {action}"
        return f"{action}: {self.match.describe().get(action, 'not legal now')}"

    def __str__(self) -> str:
        return f"{self.match!r} after [{self.history_str()}]"


class _Observer:
    """An information state has only its text."""

    def __init__(self, perfect_recall: bool) -> None:
        self._recalls = perfect_recall
        self.tensor = None if perfect_recall else np.zeros(_native.OBSERVATION_SIZE, np.float32)
        self.dict = (
            {}
            if self.tensor is None
            else {name: self.tensor[it] for name, it in OBSERVATION_FIELDS.items()}
        )

    def set_from(self, state: YomiState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state.match.observation(player)

    def string_from(self, state: YomiState, player: int) -> str:
        if self._recalls:
            return f"player {player}\n{state.match.information_state(player)}"
        return state.match.render(player)


pyspiel.register_game(_TYPE, YomiGame)
