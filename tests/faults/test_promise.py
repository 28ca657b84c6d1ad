"""Short runs of the harness. `make faults` is the long one."""

import dataclasses

import pytest

from tests.faults.checker import LOSSES
from tests.faults.trial import Trial, run

EVERY_FAULT_ONCE = (
    ["freeze_node", "freeze_deliverer", "kill_node"],
    ["drop_reply", "cut_pubsub", "kill_redis", "back_up"],
    ["stall_link", "flush_scripts", "mute_pubsub", "cut_links"],
)
SLOW = pytest.mark.deep


@pytest.mark.parametrize(
    "trial",
    [
        Trial("redis", 1500, 11, leagues=4, nodes=2, lanes=EVERY_FAULT_ONCE),
        Trial(
            "embedded", 600, 2, parties=5, leagues=1, lanes=(["fill_disk", "fill_disk_and_kill"],)
        ),
        Trial("sentinel", 300, 1, parties=5, lanes=(["kill_primary"],)),
        pytest.param(Trial("sentinel", 1000, 7, leagues=4), marks=SLOW),
        pytest.param(Trial("cluster", 1500, 14, leagues=4), marks=SLOW),
    ],
    ids=lambda trial: f"{trial.rig}-{trial.faults}",
)
async def test_no_seen_move_is_lost(trial, tmp_path):
    report = await run(trial, tmp_path)
    assert report.findings == []
    assert report.history.moves >= trial.moves
    assert report.history.errors["unavailable"]
    assert bool(report.tournaments["games"]) == bool(trial.leagues)
    assert any(final.result for final in report.history.finals.values())


@SLOW
async def test_an_effect_counts_once_when_its_deliverer_wakes_minutes_later(tmp_path):
    trial = Trial("redis", 8000, 1, lanes=(["freeze_deliverer"],), long_freeze=150)
    report = await run(trial, tmp_path)
    assert report.findings == []
    assert report.faults["freeze_deliverer"]
    assert any(final.result for final in report.history.finals.values())


@SLOW
async def test_without_waiting_a_failover_loses_moves_and_every_client_converges(tmp_path):
    trial = Trial("sentinel-no-wait", 300, 1, parties=4, lanes=(["depose_primary"],))
    report = await run(trial, tmp_path)
    assert report.count("lost move")
    assert report.history.closes[1012]
    assert {finding.kind for finding in report.findings} <= LOSSES


@pytest.mark.parametrize(
    ("safeguard", "nodes", "fault", "finding"),
    [
        pytest.param("storing_first", 1, "kill_redis", "lost move", marks=SLOW),
        ("comparing_stamps", 2, "stall_link", "fork"),
        ("quoting_seq", 1, "flush_scripts", "unasked move"),
        pytest.param("sweeping", 2, "flush_scripts", "stale socket", marks=SLOW),
        pytest.param("keeping_receipts", 2, "freeze_deliverer", "miscount", marks=SLOW),
        ("holding_clocks", 2, "freeze_for_long", "decided on time"),
    ],
)
async def test_the_checker_notices_a_missing_safeguard(safeguard, nodes, fault, finding, tmp_path):
    trial = Trial("redis", 400, 1, parties=4, nodes=nodes, lanes=([fault],), patience=1)
    if safeguard == "holding_clocks":
        trial.parties = 8  # The eighth has the short clock.
    report = await run(dataclasses.replace(trial, without=safeguard), tmp_path)
    assert report.count(finding)
