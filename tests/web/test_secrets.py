"""A game of three seats, secret hands and a simultaneous phase, on the ordinary spine."""

import asyncio
import json

import httpx

from tests.support.processes import cluster
from tests.support.shared import ROOT
from tests.support.wire import get


def as_plug_in(folder):
    (info := folder / "sealed-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: sealed\nVersion: 1\n")
    entry = "sealed-bids = tests.support.sealed_bids:SealedBids"
    (info / "entry_points.txt").write_text(f"[parlour.games]\n{entry}\n")
    return {"PYTHONPATH": f"{folder}:{ROOT}"}


async def test_secrets_reach_only_those_who_may_know_them(tmp_path, connect):
    with cluster(tmp_path, env=as_plug_in(tmp_path)) as running:
        *players, spectator = [await connect(node) for node in running.nodes * 2]
        room = await players[0].create("sealed-bids")
        assert players[0].states[room]["view"] is None
        await spectator.do("watch", room=room)
        for player in players[1:]:
            await player.do("join", room=room)
        states = [await player.state(room, status="playing") for player in players]
        hands = [[f"card-{card}" for card in state["view"]["hand"]] for state in states]
        assert [state["legal"] for state in states] == hands
        assert (await spectator.state(room, to_move=[0, 1, 2]))["legal"] == []

        # Neither move makes the other stale, and those whose view is the same hear of both.
        await asyncio.gather(
            *(players[n].do("move", room=room, seq=0, move=hands[n][0]) for n in (0, 1))
        )
        third = await players[2].state(room, ply=2)
        assert (third["to_move"], third["legal"], third["last"]["move"]) == ([2], hands[2], "?")
        assert (await spectator.state(room, ply=2))["legal"] == []
        assert (
            await players[2].refused("move", room=room, seq=0, move=hands[0][1]) == "illegal_move"
        )

        path = f"/api/rooms/{room}"
        public = [(await get(running, path + end)).json() for end in ("", "/record", "/replay")]
        assert "seed" not in public[1]
        assert (await get(running, f"{path}/replay?seat=0")).status_code == 403
        assert (
            await spectator.refused("create", game="sealed-bids", record=public[1]) == "bad_record"
        )
        heard = [client.of("state") + client.of("error") for client in (*players, spectator)]
        for seat, frames in enumerate([*heard, public]):
            numbers = {
                word.strip('"card-') for word in json.dumps(frames).translate(SPACED).split()
            }
            for owner, hand in enumerate(hands):
                known = [card.removeprefix("card-") in numbers for card in hand]
                assert known == [owner == seat] * 2

        await players[2].move(room)
        await players[1].do("resign", room=room)
        for seat in (0, 2):
            last = await players[seat].move(room, hands[seat][1])
        record = (await get(running, f"{path}/record")).json()
        assert hands[0][0] in [entry["move"] for entry in record["moves"]]
        opening = {"game": "sealed-bids", "record": record | {"moves": []}}
        assert await spectator.refused("create", **opening, listed=True) == "bad_options"
        known = await spectator.create(**opening)
        assert spectator.states[known]["from_record"]
        replay = httpx.post(
            f"{running.url}/api/replay?seat=2", json=record, trust_env=False, timeout=60
        ).json()
        assert (replay["steps"][-1]["view"], replay["result"]) == (last["view"], last["result"])


SPACED = str.maketrans("[]{},:", " " * 6)
