"""`make fuzz`: atheris on the message decoder and the file readers, for a bounded time.

Anything but a Refusal is a finding. Arguments go to libFuzzer, such as -max_total_time=600.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["parlour"]):
    from parlour.features.assembly import assemble_idle
    from parlour.features.rooms import creating, requests, seating
    from parlour.formats.game_files import read_records
    from parlour.formats.layouts.reading import read_layouts
    from parlour.refusal import Refusal
    from parlour.runtime.stored import pack
    from parlour.web.feature import dispatch_to
    from parlour.web.session import read_request

import msgspec

from tests.support.shared import ROOT, SHARED

NODE, FEATURES = assemble_idle()
DECODE = dispatch_to(FEATURES, NODE).decode


def message(data):
    request = read_request(DECODE, data)
    if isinstance(request, requests.Create):
        pack(seating.open_room(creating.plan_for(request, "p", "Ada"), 0, 0)[0])


def records(data):
    msgspec.json.encode(read_records(data))


def layouts(data):
    msgspec.json.encode(read_layouts(data))


def seeds(target):
    saved = [path.read_bytes() for path in ROOT.glob("tests/fixtures/format-1/records/*.json")]
    if target is message:
        for record in saved:
            game = msgspec.json.encode(msgspec.json.decode(record)["game"])
            yield b'{"type":"create","id":1,"game":%b,"record":%b}' % (game, record)
        yield b'{"type":"create","game":"mahjong","options":{"layout":[[0,0,0],[2,0,0]]}}'
        yield b'{"type":"create","game":"kalah","seat":1,"local":true,"clock":{"initial":60}}'
        yield b'{"type":"move","room":"r","seq":0,"move":"1"}'
    else:
        yield from saved if target is records else ()
        if target is records:
            yield from (path.read_bytes() for path in ROOT.glob("tests/formats/pasted/*"))
            yield b"1. f5 {A} d6 (1... f6 2. e6 (2. d3)) 1-0"
            yield b"kalah 0 2 1 / 4 0 1 / 7 3 / 1"
        game = "reversi" if target is records else "mahjong"
        yield from (path.read_bytes()[:4000] for path in SHARED.glob(f"{game}/samples/*"))


def main():
    targets = {target.__name__: target for target in (message, records, layouts)}
    target = targets[sys.argv[1]]

    def one_input(data):
        with suppress(Refusal):
            target(data)

    corpus = Path(tempfile.mkdtemp(prefix="parlour-fuzz-"))
    for number, seed in enumerate(seeds(target)):
        (corpus / str(number)).write_bytes(seed)
    bounds = ["-max_total_time=60", "-timeout=60", f"-artifact_prefix={corpus}/", "-verbosity=0"]
    arguments = [sys.argv[0], str(corpus), *bounds, "-print_final_stats=1", *sys.argv[2:]]
    atheris.Setup(arguments, one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
