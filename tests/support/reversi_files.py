"""Small WTHOR files, written on the spot."""

import struct

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def wtb(transcripts):
    """Each game is player 0 against player 1, in tournament 0."""
    data = [struct.pack("<4BIHHB3x", 20, 21, 1, 2, len(transcripts), 0, 2020, 8)]
    for text in transcripts:
        squares = zip(text[::2], text[1::2], strict=True)
        moves = bytes(10 * int(row) + ord(column) - ord("a") + 1 for column, row in squares)
        data.append(struct.pack("<HHH2x60s", 0, 0, 1, moves))
    return b"".join(data)


def name_file(names, size):
    header = struct.pack("<4BIH6x", 20, 21, 1, 2, 0, len(names))
    return header + b"".join(name.encode("latin-1").ljust(size, b"\0") for name in names)
