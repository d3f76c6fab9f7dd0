import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """Each test works in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def command_line():
    """Gives the rows that `yomi` prints. `cargo build` makes the binary, or YOMI names one."""
    binary = os.environ.get("YOMI", ROOT / "target" / "debug" / "yomi")

    def rows(arguments):
        command = [binary, *arguments.split(), "--format", "json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    return rows


@pytest.fixture(scope="session")
def csv_files():
    return lambda folder: {file.name: file.read_bytes() for file in Path(folder).glob("*.csv")}
