#!/usr/bin/env python3
"""Measure the release build of yomi, with its statistics on.

openspiel  matches per CPU second, beside OpenSpiel's C++ random bots on Crazy Eights
roster     the same over all 210 pairings
scaling    what a second thread gains, and what ten times the matches cost
pairings   the slowest of the 210 pairings, relative to Grave against Jaina
batch      decisions a second of Python's batched environment, beside those same bots
agent      the time to exploit a Python agent, beside that for cfr
leduc      CPU time to solve Leduc poker to 1e-3, beside OpenSpiel's CFR+
memory     peak memory as a run grows, and for a matrix (Linux only)
"""

import argparse
import importlib
import itertools
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / "benches" / ".venv"
OPEN_SPIEL = "open_spiel==2.0.2"
STRATEGIES = ["random", "greedy", "heuristic", "cfr"]
STARTERS = ("grave", "jaina")
LEDUC_TARGET = 1e-3
ROSTER_MATCHES = 1000

Pair = tuple[str, str]


def build() -> Path:
    """Build the release binary and say where it is."""
    command = ["cargo", "build", "--release", "--bin", "yomi"]
    command += ["--message-format", "json-render-diagnostics"]
    output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    paths = (json.loads(line).get("executable") for line in output.splitlines())
    return Path(next(filter(None, paths)))


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(yomi: Path, pair: Pair | None, strategy: str, matches: int, threads: int = 1) -> int:
    """Play one pairing, or else every one, and say how many matches that was."""
    command = [str(yomi), *(["run", *pair] if pair else ["matrix"]), "--strategy", strategy]
    command += ["-n", str(matches), "--rules", "standard", "--seed", "1"]
    command += ["--threads", str(threads), "--format", "json"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return sum(row["matches"] for row in json.loads(output))


def yomi_rate(yomi: Path, pair: Pair | None, strategy: str, matches: int) -> float:
    """Matches per CPU second of a whole run on one thread, start-up included."""
    before = children_cpu_seconds()
    return play(yomi, pair, strategy, matches) / (children_cpu_seconds() - before)


def matches_lasting(yomi: Path, strategy: str, seconds: float) -> int:
    return max(1, round(seconds * yomi_rate(yomi, STARTERS, strategy, 20_000)))


def enter_venv(packages: list[str]) -> None:
    """Start this script again inside an environment that has these packages."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        return
    python = VENV / "bin" / "python"
    if not python.exists():
        venv.create(VENV, with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages]
    subprocess.run([python, *install], check=True)
    os.execv(python, [str(python), *sys.argv])


def open_spiel_rate(seconds: float) -> float:
    """Games per CPU second. Python only starts each game: rules, bots and loop are C++."""
    pyspiel = importlib.import_module("pyspiel")
    game = pyspiel.load_game("crazy_eights(players=2)")
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(2)]
    games, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        for seed in range(games, games + 200):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        games += 200
    return games / spent


def compare_with_open_spiel(
    pair: Pair | None, yomi: Path, strategies: list[str], seconds: float, turns: int
) -> None:
    """Take turns, so that a change in the machine's speed falls on both programs."""
    turn = f"{seconds} s" if pair else f"{ROSTER_MATCHES} matches a pairing"
    print(f"{OPEN_SPIEL}; medians of {turns} turns of {turn}")
    print(f"{'strategy':<12}{'matches/s':>12}{'OpenSpiel/s':>14}{'ratio':>8}  range")
    for strategy in strategies:
        matches = matches_lasting(yomi, strategy, seconds) if pair else ROSTER_MATCHES
        rates = [
            (yomi_rate(yomi, pair, strategy, matches), open_spiel_rate(seconds))
            for _ in range(turns)
        ]
        print_rates(strategy, rates)


def compare_scaling(yomi: Path, strategies: list[str], seconds: float, turns: int) -> None:
    """By the clock, since CPU time would not show a thread that waits."""

    def duration(strategy: str, matches: int, threads: int) -> float:
        start = time.perf_counter()
        play(yomi, STARTERS, strategy, matches, threads)
        return time.perf_counter() - start

    print(f"medians of {turns} turns, and their ranges")
    print(f"{'strategy':<12}{'speed on two threads':<26}time for ten times the matches")
    for strategy in strategies:
        matches = matches_lasting(yomi, strategy, seconds)
        runs = [(matches, 1), (matches, 2), (10 * matches, 2)]
        times = [[duration(strategy, *run) for run in runs] for _ in range(turns)]
        gains = spread([one / two for one, two, _ in times])
        print(f"{strategy:<12}{gains:<26}{spread([ten / two for _, two, ten in times])}")


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def print_rates(name: str, rates: list[tuple[float, float]]) -> None:
    ours, theirs = (statistics.median(column) for column in zip(*rates, strict=True))
    ratios = [our / their for our, their in rates]
    print(
        f"{name:<12}{ours:>12,.0f}{theirs:>14,.0f}{statistics.median(ratios):>8.1f}"
        f"  {min(ratios):.1f} to {max(ratios):.1f}"
    )


def open_spiel_decisions(games: int = 2000) -> float:
    """The mean number of the players' decisions in a game, forced ones included."""
    pyspiel = importlib.import_module("pyspiel")
    game = pyspiel.load_game("crazy_eights(players=2)")
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(2)]
    decisions = 0
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        decisions += sum(step.player >= 0 for step in state.full_history())
    return decisions / games


def batch_rate(size: int, seconds: float, threads: int = 1) -> float:
    """Decisions a second by the clock, each with its observation, its mask and a random choice."""
    env = importlib.import_module("yomi_sim").BatchEnv(*STARTERS, size, threads=threads)
    env.reset(seed=1)
    steps, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        env.step(env.actions_of("random"))
        steps += 1
    return steps * size / spent


def compare_batch(seconds: float, turns: int) -> None:
    each, sizes = open_spiel_decisions(), (256, 1024, 4096)
    print(f"{OPEN_SPIEL}, {each:.1f} decisions a game; medians of {turns} turns of {seconds} s")
    print(f"{'batch size':<12}{'decisions/s':>12}{'OpenSpiel/s':>14}{'ratio':>8}  range")
    for size in sizes:
        rates = [(batch_rate(size, seconds), each * open_spiel_rate(seconds)) for _ in range(turns)]
        print_rates(str(size), rates)
    print("speed on two threads")
    for size in sizes[1:]:
        gains = [batch_rate(size, seconds, 2) / batch_rate(size, seconds) for _ in range(turns)]
        print(f"{size:<12}{spread(gains)}")


def compare_exploits() -> None:
    """The same exploit on the default budget, by the clock. It takes some minutes."""
    exploit = importlib.import_module("yomi_sim").exploit
    strategies = {"cfr": "cfr", "a NumPy agent": lambda _, masks: masks}
    seconds = []
    for name, strategy in strategies.items():
        start = time.perf_counter()
        gain = exploit(*STARTERS, strategy=strategy, seed=1)[-1]["gain"]
        seconds.append(time.perf_counter() - start)
        print(f"{name:<16}{seconds[-1]:>6.0f} s{seconds[-1] / seconds[0]:>7.2f}  gain {gain:.3f}")


def compare_pairings(yomi: Path, strategies: list[str], seconds: float, turns: int) -> None:
    """Screen every pairing briefly, then measure the five slowest in turn with the starters."""
    command = [str(yomi), "matrix", "-n", "1", "--strategy", "random", "--format", "json"]
    rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    pairs = [(row["character_a"], row["character_b"]) for row in rows]
    for strategy in strategies:
        matches = matches_lasting(yomi, strategy, seconds)
        screened = {pair: yomi_rate(yomi, pair, strategy, matches // 20 + 1) for pair in pairs}
        print(f"{strategy}: the slowest of {len(pairs)} pairings, relative to grave against jaina")
        for pair in sorted(pairs, key=screened.__getitem__)[:5]:
            ratio = statistics.median(
                yomi_rate(yomi, pair, strategy, matches)
                / yomi_rate(yomi, STARTERS, strategy, matches)
                for _ in range(turns)
            )
            print(f"  {' against '.join(pair):<36}{ratio:.2f}")


def yomi_leduc(yomi: Path, runs: int = 20) -> tuple[float, int]:
    """CPU seconds and iterations of a whole `yomi solve`: start-up, tree and checks included."""
    command = [str(yomi), "solve", "leduc", "--algorithm", "cfr+", "--target", str(LEDUC_TARGET)]
    command += ["--format", "json"]
    before = children_cpu_seconds()
    for _ in range(runs):
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return (children_cpu_seconds() - before) / runs, json.loads(output)[-1]["iteration"]


def open_spiel_leduc_iterations() -> int:
    """The first iteration at which OpenSpiel's CFR+ is at the target. This run is not timed."""
    pyspiel = importlib.import_module("pyspiel")
    game = pyspiel.load_game("leduc_poker")
    solver, iterations = pyspiel.CFRPlusSolver(game), 0
    while pyspiel.exploitability(game, solver.average_policy()) > LEDUC_TARGET:
        solver.evaluate_and_update_policy()
        iterations += 1
    return iterations


def open_spiel_leduc(iterations: int) -> float:
    """CPU seconds of the iterations alone, with no set-up and no check of exploitability."""
    pyspiel = importlib.import_module("pyspiel")
    solver = pyspiel.CFRPlusSolver(pyspiel.load_game("leduc_poker"))
    start = time.process_time()
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return time.process_time() - start


def compare_leduc(yomi: Path, turns: int) -> None:
    print(f"{OPEN_SPIEL}; CFR+ on Leduc poker to {LEDUC_TARGET}; medians of {turns} turns")
    needed = open_spiel_leduc_iterations()
    results = [(*yomi_leduc(yomi), open_spiel_leduc(needed)) for _ in range(turns)]
    ours, iterations, theirs = (statistics.median(column) for column in zip(*results, strict=True))
    ratios = [their / our for our, _, their in results]
    print(f"{'yomi':<12}{iterations:>5.0f} iterations{1000 * ours:>10,.1f} ms")
    print(f"{'OpenSpiel':<12}{needed:>5} iterations{1000 * theirs:>10,.1f} ms")
    print(f"ratio {statistics.median(ratios):.0f}, from {min(ratios):.0f} to {max(ratios):.0f}")


def peak_megabytes(command: list[str]) -> float:
    """Watch the kernel's high-water mark. `ru_maxrss` would count Python's own memory too."""
    peak = 0
    with tempfile.TemporaryDirectory() as folder:
        command = [*command, "--seed", "1", "--out", folder]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                    if line.startswith("VmHWM:"):
                        peak = int(line.split()[1])
                time.sleep(0.001)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak * 1024 / 1e6


def measure_memory(yomi: Path, strategies: list[str], greatest_power: int) -> None:
    runs = [f"run grave jaina -n 1e{power}" for power in range(5, greatest_power + 1)]
    runs += ["run grave jaina -n 1e6 --per-match", "matrix -n 1e4"]
    for strategy, run in itertools.product(strategies, runs):
        peak = peak_megabytes([str(yomi), *run.split(), "--strategy", strategy])
        print(f"{strategy:<12}{run:<38}{peak:>6.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    comparisons: dict[str, Callable[[Path, list[str], float, int], None]] = {
        "openspiel": partial(compare_with_open_spiel, STARTERS),
        "roster": partial(compare_with_open_spiel, None),
        "scaling": compare_scaling,
        "pairings": compare_pairings,
    }
    measures = [*comparisons, "batch", "agent", "leduc", "memory"]
    add("measure", nargs="?", choices=measures, default="openspiel")
    add("--strategy", action="append", help="repeatable (default: all; for memory, random)")
    add("--seconds", type=float, default=2.0, help="CPU time of one measurement (default: 2)")
    add("--turns", type=int, default=5, help="measurements of each program (default: 5)")
    add("--up-to", type=int, default=8, metavar="N", help="memory: stop at 1eN (default: 8)")
    add("--yomi", type=Path, help="measure this binary instead of building one")
    args = parser.parse_args()
    if not (args.seconds > 0 and args.turns > 0):
        parser.error("--seconds and --turns must be above 0")

    if args.measure in ("batch", "agent"):
        enter_venv([OPEN_SPIEL, str(ROOT / "python")])
    if args.measure == "batch":
        return compare_batch(args.seconds, args.turns)
    if args.measure == "agent":
        return compare_exploits()
    if args.measure in ("openspiel", "roster", "leduc"):
        enter_venv([OPEN_SPIEL])
    yomi = args.yomi.resolve() if args.yomi else build()
    if args.measure == "memory":
        measure_memory(yomi, args.strategy or ["random"], args.up_to)
    elif args.measure == "leduc":
        compare_leduc(yomi, args.turns)
    else:
        comparisons[args.measure](yomi, args.strategy or STRATEGIES, args.seconds, args.turns)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
