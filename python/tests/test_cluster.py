"""A real Dask scheduler and workers, each a process on this machine's loopback address."""

import json
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from distributed import Client

import yomi_sim as yomi
from yomi_sim import cluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
EXPERIMENT = """
characters = ["grave", "mine.toml"]
strategy = "cfr:mine.policy"
vs = "random"
matches = 30000
seed = 3
per_match = true
"""

pytestmark = pytest.mark.filterwarnings("ignore:.* may play .* badly")


def wait_for(condition):
    while not (found := condition()):
        time.sleep(0.01)
    return found


class Cluster:
    def __init__(self):
        self.processes = []
        self.start("scheduler", "--port", "0", "--scheduler-file", "address.json")
        file = Path("scheduler-0", "address.json")
        text = wait_for(lambda: file.exists() and file.read_text())
        self.address = json.loads(text)["address"]

    def start(self, role, *arguments):
        folder = Path(f"{role}-{len(self.processes)}")
        folder.mkdir()
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK]
        self.processes.append(subprocess.Popen(command, cwd=folder))
        return self.processes[-1]

    def add_worker(self, name):
        flags = ["--no-nanny", "--nthreads", "1", "--name", name, "--local-directory", "."]
        return self.start("worker", self.address, *flags)


@pytest.fixture
def dask():
    started = Cluster()
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


@pytest.fixture
def lab(root):
    Path("lab").mkdir()
    Path("lab/it.toml").write_text(EXPERIMENT)
    Path("lab/mine.toml").write_text("extends = 'lum'\nid = 'mine'\nlife = 70")
    shutil.copy(root / "strategies/tests/fixtures/network-1.policy", "lab/mine.policy")
    return Path("lab")


def test_a_run_that_loses_a_worker_equals_a_local_one(dask, lab, command_line, csv_files):
    expected = command_line("experiment lab/it.toml --out local")
    with Client(dask.address, set_as_default=False) as watcher, ThreadPoolExecutor() as threads:
        run = threads.submit(cluster.experiment, "lab/it.toml", dask.address, out="far", shards=24)
        wait_for(lambda: run.done() or watcher.who_has())
        # All that a worker needs has to travel with its task.
        shutil.rmtree(lab)
        victim, _ = dask.add_worker("victim"), dask.add_worker("survivor")
        watcher.wait_for_workers(2)
        workers = watcher.scheduler_info()["workers"]
        [address] = [it for it, info in workers.items() if info["name"] == "victim"]
        for process in dask.processes:
            sockets = psutil.Process(process.pid).net_connections()
            assert {it.laddr.ip for it in sockets} == {"127.0.0.1"}

        wait_for(lambda: run.done() or list(Path("far").glob(".shards/*/*/tallies.checkpoint")))
        with pytest.raises(ValueError, match="another run is writing"):
            yomi.run("grave", "lum", matches=1, out="far", force=True)
        assert watcher.processing()[address] and not run.done()
        victim.kill()
        assert run.result() == expected
    assert csv_files("far") == csv_files("local") and "matches.csv" in csv_files("far")
    assert not Path("far/.shards").exists()


def test_a_failed_run_keeps_its_shards_and_the_command_resumes(dask, root, csv_files):
    dask.add_worker("only")
    shutil.copy(root / "tests/harness/fixtures/faulty_bot.py", "bot.py")
    plan = "a = 'grave'\nb = 'lum'\nvs = 'exec:python3 bot.py exit 2'\nmatches = 3\nseed = 1"
    Path("it.toml").write_text(plan)
    command = [sys.executable, "-m", "yomi_sim.cluster", "it.toml", "--scheduler", dask.address]
    command += ["--out", "far", "--shards", "5"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 2 and "add --allow-exec" in refused.stderr

    failed = subprocess.run([*command, "--allow-exec"], capture_output=True, text=True)
    assert failed.returncode == 1 and "failed in match 2" in failed.stderr
    kept = list(Path("far").glob(".shards/*/*/tallies.checkpoint"))
    Path("mended").touch()
    shutil.rmtree("pids")
    subprocess.run([*command, "--allow-exec"], check=True)
    assert len(list(Path("pids").iterdir())) <= 5 - len(kept)
    yomi.experiment("it.toml", allow_exec=True, out="local")
    assert csv_files("far") == csv_files("local")


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, "needs a seed and a result folder"), ({"out": "lab"}, "add force=True")],
)
def test_all_is_checked_before_the_cluster_is_called(lab, options, words):
    with pytest.raises(ValueError, match=words):
        cluster.experiment("lab/it.toml", "", **options)


def client(dask, plan, *flags):
    Path("it.toml").write_text(f"a = 'grave'\nb = 'lum'\nseed = 1\n{plan}")
    # A job that a shell has put in the background starts with Ctrl-C ignored.
    heed = "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    script = f"{heed}; runpy.run_module('yomi_sim.cluster', run_name='__main__')"
    command = [sys.executable, "-c", script, "it.toml", "--scheduler", dask.address, "--out", "far"]
    return subprocess.Popen([*command, *flags], stderr=subprocess.PIPE, text=True)


def test_ctrl_c_stops_a_running_shard_and_a_lost_scheduler_gets_one_line(dask):
    worker = dask.add_worker("only")
    with Client(dask.address, set_as_default=False) as watcher:

        def is_playing():
            busy = watcher.run(lambda dask_worker: [it.key for it in dask_worker.state.executing])
            return any("play" in key for keys in busy.values() for key in keys)

        run = client(dask, "matches = 1e12")
        wait_for(is_playing)
        run.send_signal(signal.SIGINT)
        assert (
            run.communicate()[1].endswith("The same command resumes.\n") and run.returncode == 130
        )
        wait_for(lambda: not is_playing())
        run = client(dask, "matches = 1e12")
        wait_for(is_playing)
    dask.processes[0].kill()
    said = run.communicate()[1]
    assert said.count("\n") == 1, said
    assert f"the scheduler at {dask.address} is lost" in said and run.returncode == 1
    assert worker.wait(timeout=25) == 0


def test_no_workers_or_no_scheduler_gets_one_line(dask, monkeypatch):
    [line] = client(dask, "", "--wait", "0.1").communicate()[1].splitlines()
    assert "has no workers; start one" in line
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        dask.address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "0.2s")
        [line] = client(dask, "").communicate()[1].splitlines()
    assert "no scheduler answers" in line


def test_an_empty_or_damaged_shard_is_played_again(dask, monkeypatch, csv_files):
    dask.add_worker("only")
    Path("it.toml").write_text("a = 'grave'\nb = 'lum'\nmatches = 40\nseed = 1\nper_match = true")
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "rmtree", lambda _: None)
        cluster.experiment("it.toml", dask.address, out="far", shards=5)
    whole, shards = csv_files("far"), sorted(Path("far").glob(".shards/*/*"))
    (shards[0] / "tallies.checkpoint").write_bytes(b"")
    for shard, name in [(shards[1], "tallies.checkpoint"), (shards[2], "matches.checkpoint")]:
        (shard / name).write_bytes((shard / name).read_bytes()[:-9] + b"?" * 9)
    shutil.copytree(shards[4], shards[3], dirs_exist_ok=True)
    cluster.experiment("it.toml", dask.address, out="far", shards=5)
    assert csv_files("far") == whole
