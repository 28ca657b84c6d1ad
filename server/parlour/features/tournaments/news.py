"""Tells players of what brings them no game, since they may be waiting on any page."""

from typing import Literal

from parlour.features.players.sockets import Sockets
from parlour.features.tournaments.messages import TournamentNews
from parlour.features.tournaments.tournament import BYE, Tournament
from parlour.runtime.viewer import frame


def tell_news(sockets: Sockets, old: Tournament, new: Tournament) -> None:
    """Every node sees the change, and tells its own sockets."""
    if new.status == "over" and old.status != "over":
        ending: Literal["over", "cancelled"] = "cancelled" if new.ending == "cancelled" else "over"
        news, concerned = TournamentNews(new.id, new.terms.name, ending), new.active()
    elif new.round > old.round:
        byes = [game.entrants[0] for game in new.games_in(new.round) if game.marks == BYE]
        news, concerned = TournamentNews(new.id, new.terms.name, "bye"), byes
    else:
        return
    encoded = frame(news)
    for entrant in (new.entrants[at] for at in concerned):
        for session in () if entrant.withdrawn else sockets.of(entrant.player):
            session.send(encoded)
