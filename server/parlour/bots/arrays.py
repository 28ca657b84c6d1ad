"""Arrays that are C pointers when compiled, and memoryviews when not."""

import ctypes
from typing import Any

import cython
from cython import cast, cclass, cfunc, p_int, p_uchar, p_ulonglong, p_ushort


@cfunc
def address_of(view: Any) -> cython.size_t:
    return ctypes.addressof(ctypes.c_char.from_buffer(view))


@cclass
class Arrays:
    """Keeps the buffers that its arrays lie in alive. Compiled code checks no index."""

    _views: list[Any]

    def __init__(self) -> None:
        self._views = []

    @cfunc
    def _view(self, buffer: Any, code: Any) -> Any:
        self._views.append(memoryview(buffer).cast("B").cast(code))
        return self._views[-1]

    @cfunc
    def uint8s(self, buffer: Any) -> p_uchar:
        view = self._view(buffer, "B")
        return cast(p_uchar, address_of(view)) if cython.compiled else view

    @cfunc
    def uint16s(self, buffer: Any) -> p_ushort:
        view = self._view(buffer, "H")
        return cast(p_ushort, address_of(view)) if cython.compiled else view

    @cfunc
    def int32s(self, buffer: Any) -> p_int:
        view = self._view(buffer, "i")
        return cast(p_int, address_of(view)) if cython.compiled else view

    @cfunc
    def uint64s(self, buffer: Any) -> p_ulonglong:
        view = self._view(buffer, "Q")
        return cast(p_ulonglong, address_of(view)) if cython.compiled else view
