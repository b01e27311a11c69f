"""The real data sets, which live outside the repository."""

import subprocess
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def dataset(name):
    unpack = SHARED / "tools" / "unpack"
    if not unpack.exists():
        pytest.skip(f"the {name} data set is not beside the checkout")
    done = subprocess.run([unpack, name], check=True, capture_output=True, text=True)
    return Path(done.stdout.strip())
