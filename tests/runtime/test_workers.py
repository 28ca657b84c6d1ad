"""Who gets a worker, and what becomes of a job that nobody waits for."""

import asyncio
import time
from concurrent.futures.process import BrokenProcessPool

import pytest

from parlour.refusal import Refusal
from parlour.runtime import workers
from parlour.runtime.asker import ASKER, Asker
from parlour.runtime.loop_budget import LoopBudget
from tests.support.wire import PATIENCE


@pytest.fixture
async def pool():
    pool = workers.Pool(1, niceness=0, time_limit=10 * PATIENCE)
    yield pool
    pool.close()


async def ask(asker, run, *job):
    """The job's task, once it has reached the pool."""

    async def as_asker():
        ASKER.set(asker)
        return await run(*job)

    task = asyncio.create_task(as_asker())
    await asyncio.sleep(0)
    return task


DIE_HALFWAY = """
import os, struct
from multiprocessing.connection import Connection

def send_half(self, data):
    self._send(struct.pack("!i", len(data)) + bytes(data[: len(data) // 2]))
    os._exit(1)

Connection._send_bytes = send_half
"""


async def test_a_worker_that_dies_halfway_through_its_answer_is_replaced(pool):
    with pytest.raises(BrokenProcessPool):
        async with asyncio.timeout(PATIENCE):
            await pool.run(exec, DIE_HALFWAY, {})
    assert await pool.run(str, "next") == "next"


async def test_addresses_take_turns_and_an_endless_job_keeps_nobody_else_waiting(pool):
    hog, ada, bo = (Asker(LoopBudget()) for _ in range(3))
    hogging = [await ask(hog, pool.run, time.sleep, 10 * PATIENCE) for _ in range(3)]
    jobs = [await ask(ada, pool.run, str, "ada") for _ in range(4)]
    jobs += [await ask(bo, pool.run_when_idle, str, "bo") for _ in range(2)]
    finished = [await job for job in asyncio.as_completed(jobs, timeout=PATIENCE)]
    assert finished == ["ada", "ada", "bo", "ada", "bo", "ada"]
    for job in hogging:
        job.cancel()
    await asyncio.wait(hogging)


async def test_an_address_has_a_share_of_the_places_and_its_jobs_go_when_it_does(pool, tmp_path):
    hog, ada = Asker(LoopBudget()), Asker(LoopBudget())
    jobs = [await ask(hog, pool.run, time.sleep, 10 * PATIENCE)]
    for _ in range(workers.WAITING_PER_ADDRESS):
        jobs.append(await ask(hog, pool.run, (tmp_path / "ran").touch))
    with pytest.raises(Refusal, match="Your address has too much work waiting"):
        await (await ask(hog, pool.run, str))
    assert await (await ask(ada, pool.run, str, "ada")) == "ada"

    hog.leave()
    assert pool.backlog == 0
    jobs.append(await ask(hog, pool.run, (tmp_path / "ran").touch))
    async with asyncio.timeout(PATIENCE):
        ends = await asyncio.gather(*jobs, return_exceptions=True)
    assert all(isinstance(end, Refusal) for end in ends)
    assert await pool.run(str, "next") == "next"
    assert not (tmp_path / "ran").exists()
