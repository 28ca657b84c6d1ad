"""The `tournaments` request: one's own, and those that are listed."""

from msgspec.structs import asdict

from parlour.features.tournaments import messages as m
from parlour.features.tournaments import views
from parlour.features.tournaments.kind import FINISHED_AND_LISTED, TournamentKind, own_index
from parlour.features.tournaments.tournament import Tournament
from parlour.features.tournaments.unfinished import Unfinished
from parlour.runtime.paging import read_page
from parlour.runtime.records import Records
from parlour.web.limits import HEAVY_WORK, Limits
from parlour.web.session import Session

PAGE, LISTED_SHOWN = 20, 50


class Listing:
    def __init__(
        self, kind: TournamentKind, unfinished: Unfinished, records: Records, limits: Limits
    ) -> None:
        self._kind, self._unfinished = kind, unfinished
        self._records, self._limits = records, limits

    async def handle(self, request: m.ListTournaments, session: Session) -> m.TournamentList:
        player, following = session.player, None
        if request.finished is None:
            found = _own_and_listed(self._unfinished.all(), player)
        else:
            self._limits.spend(HEAVY_WORK, session.address)
            is_own = request.finished == "mine"
            index = own_index(player, finished=True) if is_own else FINISHED_AND_LISTED
            page, following = await read_page(
                self._records, self._kind, index, PAGE, request.cursor
            )
            found = list(page.values())
        rows = [
            m.ListedTournament(**asdict(views.summary(one)), entered=_is_entered(one, player))
            for one in found
        ]
        return m.TournamentList(rows, self._kind.now(), following)


def _is_entered(tournament: Tournament, player: str) -> bool:
    at = tournament.place_of(player)
    return at is not None and not tournament.entrants[at].withdrawn


def _own_and_listed(tournaments: list[Tournament], player: str) -> list[Tournament]:
    """The player's own come first. Of the rest the largest do, so that empty ones hide none."""
    own, listed = [], []
    for one in sorted(tournaments, key=lambda one: (-len(one.entrants), one.planned)):
        if one.director.player == player or one.place_of(player) is not None:
            own.append(one)
        elif one.terms.listed:
            listed.append(one)
    return [*own, *listed[:LISTED_SHOWN]]
