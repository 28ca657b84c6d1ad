"""Building the engines, and doing without."""

import os
import platform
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


@pytest.mark.skipif(
    not is_compiled() or (sys.platform, platform.machine()) != ("linux", "x86_64"),
    reason="needs a compiler for x86 Linux",
)
def test_a_module_that_needs_popcnt_does_not_load_without_it(tmp_path):
    (tmp_path / "cpuid.h").write_text(
        "#define bit_POPCNT 1\n"
        '#define __get_cpuid(leaf, a, b, c, d) (*(c) = atoi(getenv("HAS_POPCNT")), 1)\n'
    )
    (tmp_path / "tiny.c").write_text(
        "#include <Python.h>\n"
        'static PyModuleDef tiny = {PyModuleDef_HEAD_INIT, "tiny"};\n'
        "PyMODINIT_FUNC PyInit_tiny(void) { return PyModuleDef_Init(&tiny); }\n"
    )
    build = "from build_engines import *; compile_c('tiny', Path('tiny.c').absolute())"
    python(tmp_path, "-c", build, PYTHONPATH=str(ROOT / "tools"), CFLAGS=f"-mpopcnt -I{tmp_path}")
    load = "try: import tiny; print('loaded')\nexcept ImportError as error: print(error)"
    assert python(tmp_path, "-c", load, HAS_POPCNT="1").strip() == b"loaded"
    assert b"no POPCNT" in python(tmp_path, "-c", load, HAS_POPCNT="0")
