"""The checks that every game must pass, plug-ins too: `check_game(MyGame())` in a test."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from parlour.games.additions import ask_placings, computer_of, ignored, narrates
from parlour.games.chance import Chance
from parlour.games.computer import LEVELS, Turn
from parlour.games.game import AnyGame, BadOptions, IllegalMove, Played
from parlour.games.narration import ask_narrator
from parlour.games.omissions import Log, Scramble, missing_reveals, missing_told
from parlour.games.states import read_state
from parlour.games.trail import RETREATS

MAX_PLIES = 5000
MOVES_TRIED = 12
THINKING_SECONDS = 0.05
NONSENSE = ("", "?", "resign", "-", "0-0", "a0=", "٣", "²", "\x00", "9" * 5000)


class ConformanceWarning(UserWarning):
    """The game works, but probably not as its author meant."""


def check_game(
    game: AnyGame,
    options: dict[str, Any] | None = None,
    seats: int | None = None,
    seed: str = "conformance",
    scramble: Scramble | None = None,
    *,
    strict: bool = False,
) -> Any:
    """Play one game at random, and return its last State. Raises AssertionError on a fault.

    `scramble(state, viewer)` changes all that the viewer may not know; their view must not change.
    A `told` or `reveals` that seems to be missing is a warning, or with `strict` a fault. So are
    `placings` that don't fit the outcome, and parts that a server would ignore, since an older
    plug-in may mean something else by them.
    """
    seats = seats or game.seats[0]
    chosen = msgspec.convert(options or {}, game.options_type)
    chance = Chance(seed, "player")
    log, last = _play_out(game, game.setup(chosen, seats, seed), seats, chance, scramble)

    again = [game.setup(chosen, seats, seed)]
    for seat, move in log:
        played = game.play(again[-1], seat, move)
        _check_narration(game, seat, played, seats)
        again.append(played.state)
    assert again[-1] == last, "the log replays to another State"

    if log:
        midway = again[chance.below(len(log))]
        _check_hint(game, again[0])
        _check_hint(game, midway)
        _check_computer(game, again[0], seed)
        _check_computer(game, midway, seed)
        _check_cut_short(game, midway, seats)
        if seats > 2:
            _check_withdrawal(game, midway, seats, chance, scramble)
    doubts = [*ignored(game), *_misplacings(game, last)]
    if any(map(game.has_secrets, again)):
        doubts += _omissions(game, chosen, seats, seed, log, scramble)
    assert not (strict and doubts), "\n".join(doubts)
    for doubt in doubts:
        warnings.warn(f"{game.id}: {doubt}", ConformanceWarning, stacklevel=2)
    return last


def check_upgrade(old: AnyGame, new: AnyGame, seed: str = "conformance") -> None:
    """Play a game under the old rules, and check that `new.upgrades` carry it forward."""
    seats, options = old.seats[0], msgspec.convert({}, old.options_type)
    log, last = _play_out(old, old.setup(options, seats, seed), seats, Chance(seed, "player"), None)
    state = msgspec.msgpack.decode(msgspec.msgpack.encode(last))
    chosen = msgspec.to_builtins(options)
    for version in range(old.rules_version, new.rules_version):
        assert version in new.upgrades, f"there is no upgrade from version {version}"
        step = new.upgrades[version]
        state, chosen = step.state(state), step.options(chosen)
        log = [(seat, step.move(move)) for seat, move in log]
    replayed = new.setup(msgspec.convert(chosen, new.options_type), seats, seed)
    for seat, move in log:
        assert move in new.legal(replayed, seat), f"the upgraded move {move!r} is not legal"
        replayed = new.play(replayed, seat, move).state
    assert replayed == read_state(state, new.state_type), "the moves lead to another State"


def _play_out(
    game: AnyGame, state: Any, seats: int, chance: Chance, scramble: Scramble | None
) -> tuple[list[tuple[int, str]], Any]:
    """Each move with its seat, and the last State."""
    log: list[tuple[int, str]] = []
    while (outcome := game.outcome(state)) is None:
        assert len(log) < MAX_PLIES, "random play does not end"
        _check_position(game, state, seats, scramble)
        assert game.to_move(state), "nobody may move, yet the game is not over"
        if seats == 1 and getattr(game.view(state, 0), "stuck", False):
            return log, state  # A stuck puzzle stays open for undo.
        seat = chance.shuffled(game.to_move(state))[0]
        move = _check_moves(game, state, seat, chance)
        state = game.play(state, seat, move).state
        log.append((seat, move))
    _check_position(game, state, seats, None)
    assert not game.to_move(state), "a seat may move after the end"
    assert len(outcome.scores) == seats, "the outcome lacks one score for each seat"
    assert set(outcome.winners) <= set(range(seats)), "a winner has no seat"
    return log, state


def _check_position(game: AnyGame, state: Any, seats: int, scramble: Scramble | None) -> None:
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=game.state_type)
    assert stored == state, "the State does not survive encoding"
    public = game.view(state, None)
    for viewer in (None, *range(seats)):
        view = game.view(state, viewer)
        assert not isinstance(view, type(state)), "a view must not be the State"
        msgspec.json.decode(msgspec.json.encode(view), type=game.view_type)
        assert game.has_secrets(state) or view == public, "seats see different things"
        if scramble:
            assert game.view(scramble(state, viewer), viewer) == view, "a view shows a secret"


def _check_moves(game: AnyGame, state: Any, seat: int, chance: Chance) -> str:
    """Try some legal moves and some nonsense. Returns a move that makes progress, if any does."""
    legal: Sequence[str] = game.legal(state, seat)
    assert legal, "a seat is to move but has no move"
    assert len(set(legal)) == len(legal), "a move is listed twice"
    before = msgspec.msgpack.encode(state)
    moves = chance.shuffled(legal)
    for move in moves[:MOVES_TRIED]:
        played = game.play(state, seat, move)
        assert played.move == move == move.strip().lower(), f"{move!r} is not spelt as standard"
        _check_events(game, played)
    for move in NONSENSE:
        with suppress(IllegalMove):
            game.play(state, seat, move)
            assert move in legal, f"{move[:20]!r} was played"
    assert msgspec.msgpack.encode(state) == before, "play changed the State that it was given"
    return min(moves, key=lambda move: move in RETREATS or move.endswith("="))


def _check_events(game: AnyGame, played: Played[Any]) -> None:
    events = msgspec.json.encode([*played.events, *played.told.events])
    msgspec.json.decode(events, type=list[game.event_type])  # type: ignore[name-defined]


def _check_hint(game: AnyGame, state: Any) -> None:
    seat = game.to_move(state)[0]
    if (hint := game.hint(state, seat)) is None:
        return
    if hint.move is None:
        assert hint.message, "a hint without a move doesn't say why"
    else:
        assert hint.move in game.legal(state, seat), f"the hint {hint.move!r} is not legal"


def _check_computer(game: AnyGame, state: Any, seed: str) -> None:
    if (computer := computer_of(game)) is None:
        return
    seat = game.to_move(state)[0]
    for level in LEVELS:
        view, legal = game.view(state, seat), game.legal(state, seat)
        turn = Turn(view, list(legal), seat, level, THINKING_SECONDS, f"{seed}/computer")
        move = computer.choose(turn)
        assert move in legal, f"at level {level}, the computer's move {move!r} is not legal"


def _check_narration(game: AnyGame, seat: int, played: Played[Any], seats: int) -> None:
    if not narrates(game):
        return
    names = [f"Player {at + 1}" for at in range(seats)]
    ask_narrator(game, seat, played.move, played.events, names)
    if game.has_secrets(played.state):
        ask_narrator(game, seat, played.told.move, played.told.events, names)


def _misplacings(game: AnyGame, last: Any) -> list[str]:
    try:
        ask_placings(game, last)
    except Exception as error:
        return [f"`placings` will be ignored: {error!r}"]
    return []


def _omissions(
    game: AnyGame, options: Any, seats: int, seed: str, log: Log, scramble: Scramble | None
) -> list[str]:
    start = other_deal = game.setup(options, seats, seed)
    with suppress(BadOptions):
        other_deal = game.setup(options, seats, f"other-{seed}")
    told = missing_told(game, start, log)
    reveals = missing_reveals(game, start, other_deal, log, seats, scramble)
    return [omission for omission in (told, reveals) if omission]


def _check_cut_short(game: AnyGame, state: Any, seats: int) -> None:
    """What a room asks for when someone resigns or a flag falls."""
    scores = game.scores(state)
    assert scores is None or len(scores) == seats, "there is not one score for each seat"
    _check_position(game, game.disclose(state), seats, None)


def _check_withdrawal(
    game: AnyGame, state: Any, seats: int, chance: Chance, scramble: Scramble | None
) -> None:
    leaver = chance.below(seats)
    if (played := game.withdraw(state, leaver)) is None:
        return
    _check_events(game, played)
    log, last = _play_out(game, played.state, seats, chance, scramble)
    assert all(seat != leaver for seat, _ in log), "a seat that withdrew is to move"
    outcome = game.outcome(last)
    assert outcome and leaver not in outcome.winners, "a seat that withdrew wins"
