"""Compiles the engines into one extension module, unless that is there already.

Their files are joined first, so that C can inline across them and none needs a .pxd. Without a C
compiler this says so and succeeds, since the same files also run uncompiled.
"""

import ast
import os
import runpy
import shutil
import sys
import sysconfig
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

BOTS = Path(__file__).parent.parent / "server" / "parlour" / "bots"
COMPILED = runpy.run_path(str(BOTS / "compiled.py"))
CPU_INFO = Path("/proc/cpuinfo")
DIRECTIVES = {"language_level": 3, "infer_types": True, "auto_pickle": False, "binding": False}
CHECKED = """
#ifndef __POPCNT__
#include "{file}"
#else
#define PyInit_{name} unchecked_init
#include "{file}"
#undef PyInit_{name}
#include <cpuid.h>

PyMODINIT_FUNC PyInit_{name}(void) {{
    unsigned a, b, c, d;
    if (__get_cpuid(1, &a, &b, &c, &d) && c & bit_POPCNT) return unchecked_init();
    PyErr_SetString(PyExc_ImportError, "This processor has no POPCNT instruction.");
    return NULL;
}}
#endif
"""
"""A wheel or an image may run on another processor, where it must fail to import, not crash."""


def joined_source() -> str:
    """The files without their imports of each other. So no two may define the same name."""
    modules = {f"parlour.bots.{name[:-3].replace('/', '.')}" for name in COMPILED["SOURCES"]}
    lines, names = [], Counter[str]()
    for name in COMPILED["SOURCES"]:
        source = (BOTS / name).read_text("utf-8")
        dropped: set[int] = set()
        for node in ast.parse(source).body:
            match node:
                case ast.ImportFrom(module=module) if module in modules:
                    dropped.update(range(node.lineno - 1, node.end_lineno or 0))
                case ast.FunctionDef(name=defined) | ast.ClassDef(name=defined):
                    names[defined] += 1
                case ast.Assign(targets=[ast.Name(id=defined)]):
                    names[defined] += 1
        lines += [line for at, line in enumerate(source.splitlines()) if at not in dropped]
    if twice := [name for name, count in names.items() if count > 1]:
        raise SystemExit(f"The engines' files are compiled as one, but several define {twice}.")
    return "\n".join(lines) + "\n"


def compile_c(name: str, source: Path) -> Path:
    from setuptools import Distribution, Extension

    flags = [] if sys.platform == "win32" else ["-O3", "-g0", "-w"]
    # Every x86 processor since 2008 has it, but some virtual ones hide it.
    if CPU_INFO.exists() and "popcnt" in CPU_INFO.read_text().split():
        flags.append("-mpopcnt")
    checked = source.with_name(f"checked_{source.name}")
    checked.write_text(CHECKED.format(name=name, file=source.name))
    extension = Extension(name, [str(checked)], extra_compile_args=flags)
    command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(source.parent)
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(name))


def build(name: str, target: Path, folder: Path) -> None:
    from Cython.Build import cythonize
    from setuptools.errors import BaseError, CCompilerError

    probe, source = folder / "probe.c", folder / f"{name}.py"
    probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    try:
        compile_c("probe", probe)
    except (BaseError, CCompilerError) as error:
        print(f"The engines stay uncompiled, for want of a C compiler or Python's headers: {error}")
        return
    print("Compiling the engines", flush=True)
    source.write_text(joined_source(), "utf-8")
    cythonize(str(source), compiler_directives=DIRECTIVES, quiet=True)  # type: ignore[no-untyped-call]
    # Under another name at first, so that a server which starts meanwhile can't load half of it.
    part = shutil.copy(compile_c(name, source.with_suffix(".c")), f"{target}.{os.getpid()}")
    Path(part).replace(target)


def built() -> Path | None:
    """The module, or None for want of a compiler."""
    name = COMPILED["module_name"]()
    target: Path = BOTS / (name + sysconfig.get_config_var("EXT_SUFFIX"))
    for old in BOTS.glob(f"{COMPILED['PREFIX']}*"):
        if not old.name.startswith(name):
            old.unlink(missing_ok=True)
    if not target.exists():
        with TemporaryDirectory() as folder:
            build(name, target, Path(folder))
    return target if target.exists() else None


if __name__ == "__main__":
    built()
