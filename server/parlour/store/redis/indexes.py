"""Reading an index, which is a sorted set in each bucket."""

from typing import Any

from parlour.store.redis import keys as names
from parlour.store.redis.calls import Script, Word, command
from parlour.store.redis.runner import Runner
from parlour.store.redis.server import Wait
from parlour.store.store import Row, topic_of

INDEX, COUNT = Script("index"), Script("count")


async def _in_each_bucket(runner: Runner, script: Script, index: str, *args: Word) -> list[Any]:
    sets = [names.index_key(prefix, index) for prefix in names.PREFIXES]
    return await runner.each(script, sets, Wait.READ, *args)


async def page(runner: Runner, index: str, count: int, after: Row | None = None) -> list[Row]:
    # Keys spread evenly, so a few from each bucket nearly always do.
    share = min(count, 8 + 2 * count // names.BUCKETS)
    while True:
        answers = await _in_each_bucket(runner, INDEX, index, share, *(after or ()))
        tops = [
            [Row(int(score), key.decode()) for key, score in zip(top[::2], top[1::2], strict=True)]
            for _, top in answers
        ]
        best = sorted((row for top in tops for row in top), reverse=True)[:count]
        if share == count or not any(len(top) == share and top[-1] >= best[-1] for top in tops):
            return best
        share = count


async def rank(runner: Runner, index: str, key: str) -> int | None:
    own_set = names.index_key(names.prefix_of(topic_of(key)), index)
    if (score := await runner.one(command("ZSCORE", own_set, key), Wait.READ)) is None:
        return None
    answers = await _in_each_bucket(runner, INDEX, index, 0, score, key)
    return max(1, sum(passed for passed, _ in answers))


async def count(runner: Runner, index: str, at_least: int) -> int:
    return sum(await _in_each_bucket(runner, COUNT, index, at_least))
