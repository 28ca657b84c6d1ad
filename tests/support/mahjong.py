"""Mahjong positions made to order, and the way to win a deal."""

from parlour.games.mahjong.board import Board
from parlour.games.mahjong.dealing import deal
from parlour.games.mahjong.faces import FACES
from parlour.games.mahjong.rules import spell
from parlour.games.mahjong.state import State, shape_of


def position(faces, seats=1, tournament=False):
    """`faces` maps places to faces. List them by layer, row and column, and ids count from 0."""
    board = Board(bytes(map(FACES.index, faces.values())))
    assert shape_of(tuple(faces)).places == tuple(faces)
    return State(tuple(faces), 1, False, tournament, (board,) * seats)


def solution(number, layout="turtle"):
    return [spell(pair) for pair in deal(shape_of(layout), number).solution]


def pairs_in(legal):
    return [move for move in legal if "-" in move]


def hidden_tiles(tiles):
    """Of a view's tiles, the ids of those that are uppermost in none of their four cells."""
    uppermost = {
        (tile["x"] + across, tile["y"] + down): tile["id"]
        for tile in sorted(tiles, key=lambda tile: tile["z"])
        for across in (0, 1)
        for down in (0, 1)
    }
    return {tile["id"] for tile in tiles} - set(uppermost.values())
