"""Building the engines, and doing without."""

import os
import shutil
import subprocess
import sys

import pytest

from parlour.bots.compiled import PREFIX, is_compiled
from tests.support.shared import ROOT

ASK = "from parlour.bots.compiled import weakness; print(weakness())"


@pytest.fixture
def checkout(tmp_path):
    skip = shutil.ignore_patterns("static", "__pycache__")
    for folder in ("server", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skip)
    return tmp_path


def python(checkout, *words, **env):
    env = {**os.environ, "PYTHONPATH": str(checkout / "server"), **env}
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=checkout, env=env, capture_output=True, check=True).stdout


def test_without_a_compiler_the_build_succeeds_and_the_weakness_has_its_reason(checkout):
    for module in checkout.rglob(f"{PREFIX}*"):
        module.unlink()
    assert b"for want of a C compiler" in python(checkout, "tools/build_engines.py", CC="no-cc")
    assert b"not compiled. Install a C compiler" in python(checkout, "-c", ASK)


@pytest.mark.skipif(not is_compiled(), reason="the engines are not compiled")
def test_engines_compiled_from_other_source_are_not_used(checkout):
    assert python(checkout, "-c", ASK).strip() == b"None"
    with (checkout / "server/parlour/bots/table.py").open("a") as source:
        source.write("# A change\n")
    assert b"from other source" in python(checkout, "-c", ASK)
