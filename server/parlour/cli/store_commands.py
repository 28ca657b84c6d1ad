"""Opening a store for a command, and saying what went wrong with it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import typer

from parlour.cli.options import choose_store, explain_failure, fail
from parlour.features.assembly import assemble
from parlour.refusal import Refusal
from parlour.runtime.heartbeat import Onlooker
from parlour.runtime.node import Node
from parlour.store.problems import DAMAGED
from parlour.store.store import Store, StoreError, Unavailable

T = TypeVar("T")
F = TypeVar("F")


def run(
    redis: str | None,
    data: Path | None,
    work: Callable[[Store], Awaitable[T]],
    *,
    create: bool = False,
    is_repeatable: bool = True,
) -> T:
    async def opened() -> T:
        store = choose_store(redis, data)
        if not (redis or create or _has_content(Path(store.place))):
            fail(f"No games are kept in {store.place}. Name the store with --data or --redis.")
        await store.open()
        try:
            return await work(store)
        except Unavailable as error:
            is_safe = is_repeatable and not is_damaged(store)
            again = " Then it is safe to run this again." if is_safe else ""
            fail(f"{explain_failure(store, error)}{again}")
        finally:
            await store.close()

    try:
        return asyncio.run(opened())
    except StoreError as error:
        fail(error)
    except Refusal as refusal:
        fail(refusal.message)


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def is_damaged(store: Store) -> bool:
    return DAMAGED in store.problems.last_seen


def fail_if_incomplete(store: Store, unread: dict[str, str], cure: str = DAMAGED.cure) -> None:
    """Names each record that a command left out. `cure` is the advice for a damaged file."""
    for key, reason in sorted(unread.items()):
        typer.echo(f"Can't read {key}. {reason}", err=True)
    count = f"Records left out: {len(unread)}"
    if is_damaged(store):
        fail(f"{store.place} is damaged or cut short. {count}, and any that it can't name. {cure}")
    if unread:
        fail(f"{count}. Upgrade Parlour, or remove such a room with `parlour rooms delete`.")


async def feature_on(store: Store, wanted: type[F]) -> F:
    """On a node that is never started, so it serves nobody and does no due work."""
    node = Node(store, Onlooker(store))
    await node.heartbeat.beat()
    return next(one for one in assemble(node) if isinstance(one, wanted))
