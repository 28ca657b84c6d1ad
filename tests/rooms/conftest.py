import pytest

from parlour.games.registry import GAMES
from tests.support.sealed_bids import SealedBids


@pytest.fixture(autouse=True)
def sealed_bids(monkeypatch):
    monkeypatch.setitem(GAMES, SealedBids.id, SealedBids())
