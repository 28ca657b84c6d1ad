import time

import httpx
import pytest

from tests.support.reversi_files import WIPE_OUT, name_file, wtb
from tests.support.wire import get


def post(server, **body):
    return httpx.post(f"{server.url}/api/records", trust_env=False, timeout=60, **body)


async def test_a_downloaded_record_reads_back_as_it_was(server, connect):
    ada = await connect(server)
    room = await ada.create("oware", local=True)
    await ada.move(room)
    await ada.do("resign", room=room, seat=1)
    saved = await get(server, f"/api/rooms/{room}/record")
    assert post(server, content=saved.content).json() == {"records": [saved.json()], "skipped": []}


def test_games_keep_their_order_and_their_index_over_many_batches(server):
    games = ["a1"] * 120 + [WIPE_OUT[: 2 + 2 * (n % 9)] for n in range(200)] + ["f5f5"]
    answer = post(server, content=wtb(games)).json()
    read = ["".join(entry["move"] for entry in record["moves"]) for record in answer["records"]]
    assert read == games[120:-1]
    assert [skipped["index"] for skipped in answer["skipped"]] == [*range(120), 320]
    assert answer["skipped"][-1]["message"].startswith("Game 321: Move 2 ('f5')")


def test_name_files_come_in_a_form_with_their_games(server):
    # c1 is the byte of a carriage return, which must survive as it is.
    moves = "f5d6c3d3c4f4c5b3e2e3c2b4c6d2d1c1"
    files = [name_file(["Zoë", "Bo"], 20), wtb([moves]), name_file(["Club"], 26)]
    (record,) = post(server, files=[("file", data) for data in files]).json()["records"]
    assert (record["players"], record["event"]) == (["Zoë", "Bo"], "Club")
    assert "".join(entry["move"] for entry in record["moves"]) == moves


def test_the_bad_one_of_several_files_is_named(server):
    def send(*files):
        return post(server, files=[("file", file) for file in files]).json()

    good, names = ("good.txt", b"f5d6"), ("WTHOR.JOU", name_file(["Bo"], 20))
    assert send(good, ("Zoë.txt", b"Dear Ada"))["message"].startswith("Zoë.txt: This is not a")
    assert send(good, (None, b"Dear Ada"))["message"].startswith("File 2: This is not a")
    assert send(good, ("cut.JOU", names[1][:-3]))["message"].startswith("cut.JOU: ")
    [skipped] = send(names, good, ("empty", b""), ("1977.wtb", wtb(["f5f5"])))["skipped"]
    assert skipped["message"].startswith("Game 2: 1977.wtb: Move 2")


@pytest.mark.parametrize(
    ("content", "kind", "status", "code"),
    [
        (b"", "text/plain", 400, "bad_record"),
        (b"Dear Ada", "application/json", 400, "bad_record"),
        (b"f5d6", "multipart/form-data", 400, "bad_message"),
        (b"--x\r\n\r\nf5d6", "multipart/form-data; boundary=x", 400, "bad_message"),
        (
            b"--x\r\n\r\n\r\n" * 101 + b"--x--",
            "multipart/form-data; boundary=x",
            413,
            "limit_reached",
        ),
        (b" " * (8 * 2**20 + 1), "text/plain", 413, "limit_reached"),
    ],
    ids=["empty", "prose", "no boundary", "form cut off", "too many files", "too large"],
)
def test_what_cannot_be_read_is_an_error(server, content, kind, status, code):
    response = post(server, content=content, headers={"Content-Type": kind})
    assert (response.status_code, response.json()["code"]) == (status, code)


async def test_play_and_small_files_go_on_during_a_file_of_8_mib(server, connect):
    ada = await connect(server)
    room = await ada.create(local=True)
    large = wtb([WIPE_OUT]) + wtb([WIPE_OUT])[16:] * (8 * 2**20 // 68 - 1)
    url = f"{server.url}/api/records"
    with httpx.stream("POST", url, content=large, trust_env=False, timeout=60) as response:
        assert next(response.iter_bytes()).startswith(b'{"records":[')
        assert (await ada.move(room))["ply"] == 1
        assert len(post(server, content=b"f5").json()["records"]) == 1


async def test_a_record_has_its_date_and_its_clock(server, connect):
    ada, before = await connect(server), time.time() * 1000 - 1000
    room = await ada.create(local=True, clock={"initial": 300, "increment": 2})
    await ada.do("resign", room=room)
    record = (await get(server, f"/api/rooms/{room}/record")).json()
    assert record["clock"] == {"initial": 300, "increment": 2}
    assert before < record["began"] <= record["ended"] < time.time() * 1000 + 1000
    assert record["date"] == time.strftime("%Y-%m-%d", time.gmtime(record["began"] / 1000))

    await ada.do("restart", room=room)
    again = (await get(server, f"/api/rooms/{room}/record")).json()
    assert again["began"] >= record["ended"]
    assert "ended" not in again
