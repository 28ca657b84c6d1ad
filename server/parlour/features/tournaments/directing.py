"""The director's requests. An organiser may make them too, and is then logged."""

from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from parlour.features.moderation.log import ModerationLog
from parlour.features.moderation.messages import Deed
from parlour.features.moderation.people import Person
from parlour.features.tournaments import course, entering, results
from parlour.features.tournaments import messages as m
from parlour.features.tournaments.kind import TournamentKind
from parlour.features.tournaments.tournament import Tournament, existing
from parlour.features.tournaments.views import all_games, person
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.web.access import Access
from parlour.web.limits import Limits, Rate
from parlour.web.messages import Request
from parlour.web.session import Handler, Session

DIRECTIONS = Rate("Too many changes to a tournament.", 300, 2)


class _DoneAlready(TechnicalRefusal):
    """The request is answered with `ok`, but its entry in the log is taken back."""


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

    async def _directed(self, request: m.TournamentRequest, session: Session) -> Tournament:
        tournament = existing(await self._kind.record(request.tournament).refresh())
        who = session.identity
        if who.player != tournament.director.player and who.role != "organiser":
            raise Refusal("not_allowed", "Only the tournament's director can do that.")
        return tournament

    async def _to_change(self, request: m.TournamentRequest, session: Session) -> Tournament:
        tournament = await self._directed(request, session)
        self._limits.spend(DIRECTIONS, session.address)
        return tournament

    async def _change(
        self,
        tournament: Tournament,
        session: Session,
        deed: Deed,
        decide: Callable[[Tournament], Tournament],
        about: Person | None = None,
    ) -> None:
        def change(old: Tournament) -> Tournament:
            if (new := decide(old)) is old:
                raise _DoneAlready("not_allowed", "That has been done already.")
            return new

        async with AsyncExitStack() as logged:
            logged.enter_context(suppress(_DoneAlready))
            if (who := session.identity).player != tournament.director.player:
                entry = self._log.entry(who, deed, about, detail=tournament.terms.name)
                await logged.enter_async_context(entry)
            await self._kind.change(tournament.id, change)

    async def _start(self, request: m.StartTournament, session: Session) -> None:
        tournament = await self._to_change(request, session)
        ratings = await self._kind.latest_ratings(tournament)

        def decide(old: Tournament) -> Tournament:
            return course.start_by_word(old, ratings, self._now(), request.round, request.rounds)

        await self._change(tournament, session, "start_tournament", decide)

    async def _hold(self, request: m.HoldRound, session: Session) -> None:
        def decide(old: Tournament) -> Tournament:
            return course.hold(old, self._now(), lift=request.lift)

        deed: Deed = "release_round" if request.lift else "hold_round"
        await self._change(await self._to_change(request, session), session, deed, decide)

    async def _remove(self, request: m.RemoveEntrant, session: Session) -> None:
        def decide(old: Tournament) -> Tournament:
            return (entering.readmit if request.lift else entering.remove)(old, request.player)

        tournament = await self._to_change(request, session)
        deed: Deed = "readmit_entrant" if request.lift else "remove_entrant"
        await self._change(tournament, session, deed, decide, _entrant(tournament, request.player))

    async def _struck_off(self, request: m.ListStruckOff, session: Session) -> m.StruckOff:
        """Nobody else may see them, since a rude name is a reason to be removed."""
        tournament = await self._directed(request, session)
        return m.StruckOff([person(one) for one in tournament.struck_off])

    async def _cancel(self, request: m.CancelTournament, session: Session) -> None:
        def cancel(old: Tournament) -> Tournament:
            return course.cancel(old, self._now())

        tournament = await self._to_change(request, session)
        if request.unlist:
            session.identity.require(Access.ORGANISER)
            await self._change(tournament, session, "unlist_tournament", course.unlist)
        else:
            await self._change(tournament, session, "cancel_tournament", cancel)

    async def _set_result(self, request: m.SetResult, session: Session) -> None:
        # The log is read outside the decision, which a busy arena would make start again.
        latest, log, _ = await self._kind.history((await self._to_change(request, session)).id)
        known = all_games(latest, log)

        def decide(old: Tournament) -> Tournament:
            return results.overrule(old, known, request.room, request.winners, self._now())

        await self._change(latest, session, "set_result", decide)


def _entrant(tournament: Tournament, player: str) -> Person | None:
    known = (*tournament.entrants, *tournament.struck_off)
    entrant = next((one for one in known if one.player == player), None)
    return Person(entrant.player, entrant.name, entrant.member) if entrant else None
