"""Mahjong layouts from other programs' files, recognised by content."""

from parlour.formats.layouts.reading import MAX_BYTES, Layouts, built_in_layouts, read_layouts

__all__ = ["MAX_BYTES", "Layouts", "built_in_layouts", "read_layouts"]
