"""Play an experiment's shards on a Dask cluster, and merge them here.

python -m yomi_sim.cluster experiments/roster.toml --scheduler tcp://HOST:8786 --out chart
"""

import argparse
import hashlib
import logging
import math
import shutil
import sys
import tempfile
import time
import warnings
from collections.abc import Generator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path
from typing import Unpack

try:
    from distributed import Client, KilledWorker, Status, as_completed, get_worker
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "yomi_sim.cluster needs Dask; install the package with its extra, as './python[dask]'"
    ) from missing

from yomi_sim import _native
from yomi_sim._arguments import Job, PathLike, text
from yomi_sim._runs import Results, experiment_job

__all__ = ["experiment"]

_SHARDS = 64
_MAX_SHARDS = 10_000
# The seconds between two looks for finished shards, and between two counts of the workers.
_GLANCE, _ROLL_CALL = 0.02, 1.0
# The seconds without a worker before that is mentioned, and that a scheduler has for an answer.
_PATIENCE, _SILENCE = 5.0, 120.0


def experiment(
    path: PathLike,
    scheduler: str | Client,
    *,
    shards: int = _SHARDS,
    allow_exec: bool = False,
    wait: float = math.inf,
    **options: Unpack[Job],
) -> Results:
    """Play an experiment file on the cluster of `scheduler`, an address or a client.

    It needs a seed and a result folder, from the file or from `seed` and `out`. Finished shards
    wait there, so the same call resumes. `threads` is for each shard, and 1 by default. It raises
    `ConnectionError` if the scheduler is lost, or has had no worker for `wait` seconds.
    """
    job = experiment_job(path, allow_exec, options)
    if not job.is_seeded or job.out is None:
        raise ValueError("a cluster run needs a seed and a result folder; give `seed` and `out`")
    if not isinstance(shards, int) or not 1 <= shards <= _MAX_SHARDS:
        raise ValueError(f"shards: `{shards}` is not a number from 1 to {_MAX_SHARDS}")
    if not wait > 0:
        raise ValueError(f"wait: `{wait}` is not a number of seconds above 0")
    parcel = job.pack()
    key = hashlib.sha256(job.key()).hexdigest()[:16]
    for warning in job.warnings:
        warnings.warn(warning, stacklevel=2)

    run = job.out / ".shards" / f"{key}-{shards}"
    folders = {f"{number}/{shards}": run / str(number) for number in range(1, shards + 1)}
    with closing(job.lock(job.out)) as lock:
        missing = [it for it, folder in folders.items() if not _native.has_shard(folder, it)]
        if missing:
            threads = text(options.get("threads", 1))
            with (
                _connect(scheduler) as client,
                closing(_gather(client, (parcel, allow_exec, threads), missing, wait)) as played,
            ):
                for shard, files in played:
                    folders[shard].mkdir(parents=True, exist_ok=True)
                    for name, contents in files.items():
                        lock.write(folders[shard] / Path(name).name, contents)
        results = Results(job.merge(list(folders.values()), lock))
        shutil.rmtree(run)
        with suppress(OSError):  # Another plan's shards may be waiting there too.
            run.parent.rmdir()
    job.write_page()
    return results


def _connect(address: str | Client) -> AbstractContextManager[Client]:
    if isinstance(address, Client):
        return nullcontext(address)
    # With no address, a client would start a cluster of its own.
    if not isinstance(address, str) or not address.strip():
        raise ValueError(f"scheduler must be a Client or an address, not {address!r}")
    try:
        return Client(address.strip(), set_as_default=False)
    except OSError as error:
        message = f"no scheduler answers at {address.strip()}; start one, or check the address"
        raise ConnectionError(message) from error


def _gather(
    client: Client, task: tuple[bytes, bool, str | None], shards: list[str], wait: float
) -> Generator[tuple[str, dict[str, bytes]], None, None]:
    """Each of `shards` with its files, as it is finished."""
    # Unlike scattered data, the result of a task outlives the worker that held it.
    shared = client.submit(tuple, task, pure=False)
    places = {client.submit(_play, shared, shard, pure=False): shard for shard in shards}
    watch, finished = _Watch(client, wait), as_completed(places, loop=client.loop)
    try:
        while places:
            while not finished.has_ready():
                watch.look()
                time.sleep(_GLANCE)
            future = next(finished)
            try:
                files = future.result()
            except CancelledError as error:
                raise watch.lost() from error
            yield places.pop(future), files
            future.release()
    finally:
        if client.status == "running":
            client.cancel([*places, shared])


class _Watch:
    """Notices a scheduler that is lost or has no workers, for which Dask would wait in silence."""

    def __init__(self, client: Client, wait: float) -> None:
        self._client, self._wait = client, wait
        self._address = client.scheduler.address if client.scheduler else "its address"
        self._counted = self._staffed = time.monotonic()
        self._has_told = False

    def lost(self) -> ConnectionError:
        return ConnectionError(
            f"the scheduler at {self._address} is lost; the finished shards are kept, so the same "
            "command resumes"
        )

    def look(self) -> None:
        if self._client.status != "running":
            raise self.lost()
        if (now := time.monotonic()) < self._counted + _ROLL_CALL:
            return
        self._counted = now
        try:
            workers = self._client.nthreads(callback_timeout=_SILENCE)
        except (OSError, CancelledError) as error:
            raise self.lost() from error
        if workers:
            self._staffed, self._has_told = now, False
        lack = f"the scheduler at {self._address} has no workers"
        if now > self._staffed + self._wait:
            raise ConnectionError(f"{lack}; start one with `dask worker`, and run this again")
        if now > self._staffed + _PATIENCE and not self._has_told and self._wait == math.inf:
            logging.getLogger("yomi_sim").warning("Waiting, since %s.", lack)
            self._has_told = True


def _play(task: tuple[bytes, bool, str | None], shard: str) -> dict[str, bytes]:
    """On a worker: the files of one shard that a merge reads."""
    (parcel, allow_exec, threads), worker = task, get_worker()
    own = worker.state.tasks[worker.get_current_task()]

    # Dask cannot stop a running task. It only marks one that no client wants any more.
    def glance() -> None:
        if own.state == "cancelled" or worker.status in (Status.closing, Status.closed):
            raise CancelledError

    with tempfile.TemporaryDirectory() as folder:
        _native.play_shard(parcel, allow_exec, shard, threads, folder, glance)
        return {file.name: file.read_bytes() for file in Path(folder).glob("*.checkpoint")}


def _main() -> int:
    parser = argparse.ArgumentParser("python -m yomi_sim.cluster", description=__doc__)
    add = parser.add_argument
    add("path", metavar="FILE", help="the experiment, in TOML")
    add("--scheduler", required=True, metavar="ADDRESS", help="such as tcp://HOST:8786")
    add("--out", metavar="DIR", help="the result folder (default: the file's)")
    add("--seed", type=int, metavar="N", help="(default: the file's)")
    add("--shards", type=int, default=_SHARDS, metavar="N", help=f"(default: {_SHARDS})")
    add("--threads", type=int, default=1, metavar="N", help="for each shard (default: 1)")
    add(
        "--wait",
        type=float,
        default=math.inf,
        metavar="SECONDS",
        help="for a worker (default: for ever)",
    )
    add("--force", action="store_true", help="write over another plan's results")
    add("--per-match", action="store_true", help="write matches.csv too")
    add("--allow-exec", action="store_true", help="let the file start programs on the workers")
    add("--bot-timeout", type=float, default=30, metavar="SECONDS", help="(default: 30)")
    # Dask would add its tracebacks to our one line.
    for name in list(logging.root.manager.loggerDict):
        logging.getLogger(name).disabled = name.startswith(("distributed", "tornado"))
    try:
        print(experiment(**vars(parser.parse_args())).summary())
    except KeyboardInterrupt:
        print("Interrupted. The same command resumes.", file=sys.stderr)
        return 130
    except (ValueError, OSError, _native.StrategyError, KilledWorker) as error:
        message = str(error).replace("allow_exec=True", "--allow-exec")
        print("error:", message.replace("force=True", "--force"), file=sys.stderr)
        return 2 if isinstance(error, ValueError) else 1
    return 0


if __name__ == "__main__":
    # Workers must find the task in the installed module, not in this script.
    from yomi_sim import cluster

    sys.exit(cluster._main())
