"""Play an experiment's shards on a Dask cluster, and merge them here.

python -m yomi_sim.cluster experiments/roster.toml --scheduler tcp://HOST:8786 --out chart
"""

import argparse
import hashlib
import shutil
import sys
import tempfile
import warnings
from collections.abc import Generator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path
from typing import Unpack

try:
    from distributed import Client, KilledWorker, as_completed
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
# A shard is finished once it has this file.
_TALLIES = "tallies.checkpoint"


def experiment(
    path: PathLike,
    scheduler: str | Client,
    *,
    shards: int = _SHARDS,
    allow_exec: bool = False,
    **options: Unpack[Job],
) -> Results:
    """Play an experiment file on the cluster of `scheduler`, an address or a client.

    It needs a seed and a result folder, from the file or from `seed` and `out`. Finished shards
    wait there, so the same call resumes. `threads` is for each shard, and 1 by default.
    """
    job = experiment_job(path, allow_exec, options)
    if not job.is_seeded or job.out is None:
        raise ValueError("a cluster run needs a seed and a result folder; give `seed` and `out`")
    if not isinstance(shards, int) or not 1 <= shards <= _MAX_SHARDS:
        raise ValueError(f"shards: `{shards}` is not a number from 1 to {_MAX_SHARDS}")
    parcel = job.pack()
    key = hashlib.sha256(job.key()).hexdigest()[:16]
    for warning in job.warnings:
        warnings.warn(warning, stacklevel=2)

    run = job.out / ".shards" / f"{key}-{shards}"
    folders = {f"{number}/{shards}": run / str(number) for number in range(1, shards + 1)}
    with closing(job.lock(job.out)) as lock:
        missing = [shard for shard, folder in folders.items() if not (folder / _TALLIES).exists()]
        if missing:
            threads = text(options.get("threads", 1))
            with (
                _connect(scheduler) as client,
                closing(_gather(client, parcel, allow_exec, threads, missing)) as played,
            ):
                for shard, files in played:
                    folders[shard].mkdir(parents=True, exist_ok=True)
                    for name in sorted(files, key=lambda name: name == _TALLIES):
                        lock.write(folders[shard] / Path(name).name, files[name])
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
    return Client(address.strip(), set_as_default=False)


def _gather(
    client: Client, parcel: bytes, allow_exec: bool, threads: str | None, shards: list[str]
) -> Generator[tuple[str, dict[str, bytes]], None, None]:
    """Each of `shards` with its files, as it is finished."""
    # Unlike scattered data, the result of a task outlives the worker that held it.
    shared = client.submit(bytes, parcel, pure=False)
    places = {
        client.submit(_play, shared, allow_exec, shard, threads, pure=False): shard
        for shard in shards
    }
    try:
        for future in as_completed(places, loop=client.loop):
            yield places.pop(future), future.result()
            future.release()
    finally:
        client.cancel([*places, shared])


def _play(parcel: bytes, allow_exec: bool, shard: str, threads: str | None) -> dict[str, bytes]:
    """On a worker: the files of one shard that a merge reads."""
    with tempfile.TemporaryDirectory() as folder:
        _native.play_shard(parcel, allow_exec, shard, threads, folder)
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
    add("--force", action="store_true", help="write over another plan's results")
    add("--per-match", action="store_true", help="write matches.csv too")
    add("--allow-exec", action="store_true", help="let the file start programs on the workers")
    add("--bot-timeout", type=float, default=30, metavar="SECONDS", help="(default: 30)")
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
