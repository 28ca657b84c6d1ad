"""Nobody comes to play with someone whom they have blocked, or who has blocked them."""

from collections.abc import Iterable

from parlour.features.players.account import Account
from parlour.features.players.kind import Accounts
from parlour.features.rooms.room import Room, Seat
from parlour.features.rooms.seating import kept_for_another
from parlour.refusal import Refusal
from parlour.runtime.tasks import gather


def you_have_blocked() -> Refusal:
    return Refusal("not_allowed", "You have blocked a player of this game. Unblock them to play.")


async def _accounts_of(accounts: Accounts, seats: Iterable[Seat]) -> dict[str, Account]:
    players = list({seat.player for seat in seats if seat.is_person()})
    return dict(zip(players, await gather(map(accounts.read, players)), strict=True))


async def require_welcome(accounts: Accounts, room: Room, newcomer: Seat) -> None:
    seated = [seat for _, seat in room.taken()]
    members = await _accounts_of(accounts, (one for one in (*seated, newcomer) if one.member))
    own = members.pop(newcomer.player, None)
    if own and any(own.blocks(seat.player) for seat in seated):
        raise you_have_blocked()
    if any(account.blocks(newcomer.player) for account in members.values()):
        raise kept_for_another()


async def require_rematch_welcome(accounts: Accounts, room: Room, player: str) -> None:
    """The answer is the same for a block, a ban and a deleted account, so it tells of none."""
    table = await _accounts_of(accounts, (seat for _, seat in room.taken()))
    if any(map(table[player].blocks, table)):
        raise you_have_blocked()
    if any(one.banned or one.deleted or any(map(one.blocks, table)) for one in table.values()):
        raise Refusal("not_allowed", "A player of this game can't take a rematch.")
