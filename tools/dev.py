"""`make dev`: restarts the server and rebuilds the client on a change. Open pages then reload."""

import shlex
import subprocess
import sys
from pathlib import Path

from watchfiles import DefaultFilter, run_process

ROOT = Path(__file__).parent.parent


def main() -> None:
    vite = [str(ROOT / "client_js/node_modules/.bin/vite"), "build", "--watch", "--mode", "watch"]
    serve = [str(Path(sys.executable).with_name("parlour")), "serve", *sys.argv[1:]]
    with subprocess.Popen([*vite, "--logLevel", "warn"], cwd=ROOT / "client_js") as builder:
        try:
            run_process(
                ROOT / "server",
                target=shlex.join(serve),
                target_type="command",
                watch_filter=DefaultFilter(ignore_paths=[ROOT / "server/parlour/web/static"]),
            )
        finally:
            builder.terminate()


if __name__ == "__main__":
    main()
