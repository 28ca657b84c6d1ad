"""What the engines use of `cython`, which has no types, as it is when they run uncompiled."""

import builtins
from collections.abc import Callable
from typing import TypeAlias, TypeVar

_T = TypeVar("_T")

compiled: bool
void: TypeAlias = None
bint: TypeAlias = bool
int: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
const_int: TypeAlias = builtins.int
const_ulonglong: TypeAlias = builtins.int
p_uchar: TypeAlias = memoryview
p_ushort: TypeAlias = memoryview
p_int: TypeAlias = memoryview
p_ulonglong: TypeAlias = memoryview

def cclass(defined: _T) -> _T: ...
def cfunc(defined: _T) -> _T: ...
def final(defined: _T) -> _T: ...
def inline(defined: _T) -> _T: ...
def exceptval(value: builtins.int = ..., *, check: bool = ...) -> Callable[[_T], _T]: ...
def cast(kind: type[_T], value: object) -> _T: ...
def declare(kind: type[_T], value: _T = ..., *, visibility: str = ...) -> _T: ...
