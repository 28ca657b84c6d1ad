"""The director's requests. An organiser may make them too, and is then logged."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from parlour.features.moderation.log import ModerationLog
from parlour.features.moderation.messages import Deed
from parlour.features.moderation.people import Person
from parlour.features.tournaments import course, entering, results
from parlour.features.tournaments import messages as m
from parlour.features.tournaments.kind import TournamentKind
from parlour.features.tournaments.tournament import Tournament, existing
from parlour.features.tournaments.views import all_games, person
from parlour.refusal import Refusal
from parlour.web.access import Identity
from parlour.web.limits import Limits, Rate
from parlour.web.messages import Request
from parlour.web.session import Handler, Session

DIRECTIONS = Rate("Too many changes to a tournament.", 300, 2)


class Directing:
    def __init__(self, kind: TournamentKind, log: ModerationLog, limits: Limits) -> None:
        self._kind, self._log, self._limits, self._now = kind, log, limits, kind.now

    def by_request(self) -> dict[type[Request], Handler]:
        return {
            m.StartTournament: self._start,
            m.HoldRound: self._hold,
            m.SetResult: self._set_result,
            m.RemoveEntrant: self._remove,
            m.ListStruckOff: self._struck_off,
            m.CancelTournament: self._cancel,
        }

    async def _read(self, request: m.TournamentRequest) -> Tournament:
        return existing(await self._kind.record(request.tournament).refresh())

    @asynccontextmanager
    async def _as_director(
        self, request: m.TournamentRequest, session: Session, deed: Deed
    ) -> AsyncIterator[Tournament]:
        tournament = await self._read(request)
        who = session.identity
        _require_director(tournament, who)
        async with AsyncExitStack() as logged:
            if who.player != tournament.director.player:
                about = _about(request, tournament)
                entry = self._log.entry(who, deed, about, detail=tournament.terms.name)
                await logged.enter_async_context(entry)
            self._limits.spend(DIRECTIONS, session.address)
            yield tournament

    async def _change(
        self,
        request: m.TournamentRequest,
        session: Session,
        deed: Deed,
        decide: Callable[[Tournament], Tournament],
    ) -> None:
        async with self._as_director(request, session, deed):
            await self._kind.change(request.tournament, decide)

    async def _start(self, request: m.StartTournament, session: Session) -> None:
        async with self._as_director(request, session, "start_tournament") as tournament:
            ratings, number = await self._kind.latest_ratings(tournament), request.round
            await self._kind.change(
                tournament.id,
                lambda old: course.start_by_word(old, ratings, self._now(), number, request.rounds),
            )

    async def _hold(self, request: m.HoldRound, session: Session) -> None:
        def decide(old: Tournament) -> Tournament:
            return course.hold(old, self._now(), lift=request.lift)

        deed: Deed = "release_round" if request.lift else "hold_round"
        await self._change(request, session, deed, decide)

    async def _remove(self, request: m.RemoveEntrant, session: Session) -> None:
        decide = entering.readmit if request.lift else entering.remove
        deed: Deed = "readmit_entrant" if request.lift else "remove_entrant"
        await self._change(request, session, deed, lambda old: decide(old, request.player))

    async def _struck_off(self, request: m.ListStruckOff, session: Session) -> m.StruckOff:
        """Nobody else may see them, since a rude name is a reason to be removed."""
        tournament = await self._read(request)
        _require_director(tournament, session.identity)
        return m.StruckOff([person(one) for one in tournament.struck_off])

    async def _cancel(self, request: m.CancelTournament, session: Session) -> None:
        ending = (await self._read(request)).ending
        unlists = session.identity.role == "organiser" and ending not in (None, "cancelled")

        def decide(old: Tournament) -> Tournament:
            return course.cancel(old, self._now(), may_unlist=unlists)

        deed: Deed = "unlist_tournament" if unlists else "cancel_tournament"
        await self._change(request, session, deed, decide)

    async def _set_result(self, request: m.SetResult, session: Session) -> None:
        async with self._as_director(request, session, "set_result") as tournament:
            # The log is read outside the decision, which a busy arena would make start again.
            latest, log, _ = await self._kind.history(tournament.id)
            known = all_games(latest, log)
            await self._kind.change(
                tournament.id,
                lambda old: results.overrule(
                    old, known, request.room, request.winners, self._now()
                ),
            )


def _about(request: m.TournamentRequest, tournament: Tournament) -> Person | None:
    if not isinstance(request, m.RemoveEntrant):
        return None
    known = (*tournament.entrants, *tournament.struck_off)
    entrant = next((one for one in known if one.player == request.player), None)
    return Person(entrant.player, entrant.name, entrant.member) if entrant else None


def _require_director(tournament: Tournament, who: Identity) -> None:
    if who.player != tournament.director.player and who.role != "organiser":
        raise Refusal("not_allowed", "Only the tournament's director can do that.")
