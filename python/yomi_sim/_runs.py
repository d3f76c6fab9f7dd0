"""Many matches between strategies, as on the command line."""

import os
import warnings
from typing import Any, TypeAlias, Unpack

from yomi_sim import _arguments, _native
from yomi_sim._agents import Roster
from yomi_sim._arguments import Characters, Job, PathLike, Run, refuse_unknown, text

Record: TypeAlias = dict[str, Any]


class Results(list[Record]):
    """The rows that the command line prints, ready for `pandas.DataFrame`."""

    def __init__(self, report: _native.Report) -> None:
        super().__init__(report.records(None))
        self._report = report

    @property
    def seed(self) -> int:
        """The seed that repeats the run."""
        return self._report.seed

    def table(self, name: str) -> list[Record]:
        """The rows of any file of a result folder but `matches.csv`, such as `combos`."""
        return self._report.records(name)

    def summary(self) -> str:
        """The results in words."""
        return self._report.summary()

    def __reduce__(self) -> tuple[type[list[Record]], tuple[list[Record]]]:
        """A copy or a pickle is a plain list of the rows."""
        return list, (list(self),)


def run(a: Characters, b: Characters, **options: Unpack[Run]) -> Results:
    """Play `a` on side A against `b`. Each is a name, a character file, `all` or a list."""
    if b is None:
        raise TypeError("b must name a character, not None")
    with Roster() as roster:
        return _play(_job(a, b, options, roster), options)


def matrix(characters: Characters = "all", **options: Unpack[Run]) -> Results:
    """Play every pair of `characters`, mirrors included."""
    with Roster() as roster:
        return _play(_job(characters, None, options, roster), options)


def experiment(path: PathLike, *, allow_exec: bool = False, **options: Unpack[Job]) -> Results:
    """Play an experiment file. It may start programs only with `allow_exec`."""
    return _play(experiment_job(path, allow_exec, options), options)


def experiment_job(path: PathLike, allow_exec: bool, options: Job) -> _native.Job:
    refuse_unknown(options, Job.__optional_keys__)
    return _native.Job.of_experiment(os.fspath(path), allow_exec, _arguments.job(options))


def _job(a: Characters, b: Characters | None, options: Run, roster: Roster) -> _native.Job:
    refuse_unknown(options, Run.__optional_keys__)
    precision = text(options.get("precision"))
    if precision is not None and "matches" in options:
        raise ValueError("matches and precision do not go together; keep one of the two")
    strategy, vs = options.get("strategy", "heuristic"), options.get("vs")
    setup = _arguments.setup(a, b, strategy, vs, options, roster)
    if (round_robin := options.get("round_robin")) is not None:
        if "strategy" in options or vs is not None:
            raise ValueError("round_robin takes the place of strategy and vs; leave those out")
        setup["round_robin"] = _arguments.strategies("round_robin", round_robin, roster)
    matches = str(options.get("matches", 100_000))
    adapt = text(options.get("adapt"))
    job = _native.Job.of_setup(setup, matches, precision, adapt, _arguments.job(options))
    if roster.has_agents() and job.out is not None and (job.out / "tallies.checkpoint").exists():
        doubt = f"`{job.out}` holds an unfinished run, and knows an agent only by its name"
        warnings.warn(f"{doubt}; if the agent has changed, use another folder", stacklevel=3)
    return job


def _play(job: _native.Job, options: Job) -> Results:
    for warning in job.warnings:
        warnings.warn(warning, stacklevel=3)
    return Results(job.run(text(options.get("threads"))))
