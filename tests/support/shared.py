"""Other people's sample files, which are kept beside the checkout."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared" / "games"


def shared_file(name):
    if not SHARED.is_dir():
        pytest.skip("the reference files in ../shared are absent")
    return SHARED / name


def shared_lines(name):
    return [json.loads(line) for line in shared_file(name).read_text().splitlines()]
