"""`parlour`, but it kills itself at the step of registering that $DIES names."""

import os
import signal

from parlour.cli.main import main
from parlour.store.redis.store import RedisStore

commit = RedisStore.commit


async def commit_or_die(store, writes):
    def die_at(moment):
        if any(os.environ["DIES"] == f"{moment} {one.key.partition(':')[0]}" for one in writes):
            os.kill(os.getpid(), signal.SIGKILL)

    die_at("before")
    done = await commit(store, writes)
    die_at("after")
    return done


if __name__ == "__main__":
    RedisStore.commit = commit_or_die
    main()
