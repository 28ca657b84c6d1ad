"""The manual's table of a move's way, against a trace of a real one."""

import json
import re
import sys

from parlour.store.redis.store import RedisStore
from tests.support.processes import Redis
from tests.support.shared import ROOT
from tests.support.sites import serving
from tests.support.wire import seated


def documented_steps():
    text = (ROOT / "docs" / "architecture.md").read_text()
    rows = text.split("## One move")[1].split("\n## ")[0].splitlines()
    for row in (row for row in rows if row.startswith("|") and "`" in row):
        functions, files = (re.findall("`(.*?)`", cell) for cell in row.split("|")[2:4])
        for at, function in enumerate(functions):
            yield files[min(at, len(files) - 1)], function.removeprefix("play.")


async def test_a_move_goes_the_way_that_the_manual_says(tmp_path, connect):
    calls = []

    def trace(frame, event, _):
        file = frame.f_code.co_filename.partition("/server/parlour/")[2]
        if event == "call" and file and not frame.f_code.co_name.startswith("<"):
            calls.append((file, frame.f_code.co_qualname))

    with Redis(tmp_path) as redis:
        async with serving(RedisStore(redis.url), limits=False) as served:
            ada, bo, room = await seated(connect, [served])
            await ada.latest("presence", online=[True, True])
            await ada.move(room, "1")
            sys.setprofile(trace)
            try:
                move = {"type": "move", "room": room, "seq": 0, "move": "1"}
                await bo.socket.send(json.dumps(move))
                await ada.state(room, ply=2)
            finally:
                sys.setprofile(None)

    later, steps = iter(calls), list(documented_steps())
    assert len(steps) > 9
    assert [step for step in steps if step not in later] == []
    print(*(" ".join(call) for call in dict.fromkeys(calls)), sep="\n")
