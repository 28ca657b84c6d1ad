PYTHON ?= python3
BIN := .venv/bin
NPX := client_js/node_modules/.bin
CLIENT := server/parlour/web/static/index.html
CLIENT_SOURCES := $(shell find client_js \( -name node_modules -o -name wire \) -prune -o -type f -print)
VENV := .venv/.installed
DEV_VENV := .venv/.installed-dev
NODE_MODULES := client_js/node_modules/.installed

.PHONY: run dev test programs quick-checks test-deep faults lint format wire messages client engines bench bench-arena bench-leaderboard bench-dismissals fuzz strength wheel lock

run: engines $(CLIENT)
	@$(BIN)/parlour serve $(ARGS)

dev: $(DEV_VENV) engines $(CLIENT)
	@$(BIN)/python tools/dev.py $(ARGS)

# Many tests only wait, for a clock or a failover, so three workers keep two cores busy.
test:
	@$(MAKE) --no-print-directory -j 3 programs quick-checks engines
	$(BIN)/pytest -n 3 --dist worksteal -q $(ARGS)

programs:
	@tools/install-programs.sh

quick-checks: $(DEV_VENV) $(CLIENT)
	@$(MAKE) --no-print-directory lint
	cd client_js && npm test

test-deep: $(DEV_VENV) engines $(CLIENT)
	$(BIN)/pytest -n 2 -q -m deep --timeout 0 $(ARGS)

faults: $(DEV_VENV)
	@$(BIN)/python -m tests.faults.campaign $(ARGS)

lint: wire $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(NPX)/biome ci --error-on-warnings
	cd client_js && npm run check && npm run check-languages

format: $(DEV_VENV) $(NODE_MODULES)
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(NPX)/biome check --write

wire: $(DEV_VENV)
	$(BIN)/python tools/wire_types.py

client: $(CLIENT)

engines: $(VENV)
	@$(BIN)/python tools/build_engines.py

messages: wire $(NODE_MODULES)
	cd client_js && npm run --silent messages

bench: $(VENV) bench/load/node_modules/.installed
	@node bench/load/bench.js --parlour $(abspath $(BIN))/parlour $(ARGS)

bench-arena: $(DEV_VENV)
	@$(BIN)/python -m bench.arena

bench-leaderboard: $(DEV_VENV)
	@$(BIN)/python -m bench.leaderboard

bench-dismissals: $(DEV_VENV)
	@$(BIN)/python -m bench.dismissals

fuzz: $(DEV_VENV)
	@$(BIN)/pip install -q atheris
	set -e; for target in message records layouts; do $(BIN)/python -m tests.fuzz $$target $(ARGS); done

strength: engines
	@$(BIN)/pip install -q open_spiel==2.0.2 'numpy>=2,<3'
	@$(BIN)/python -m bench.strength $(ARGS)

wheel: $(DEV_VENV)
	$(BIN)/hatchling build -t wheel

# Needs uv. Keeps the pinned versions unless ARGS=--upgrade.
lock: COMPILE := uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(COMPILE) $(ARGS) pyproject.toml --group build -o requirements.txt
	$(COMPILE) $(ARGS) pyproject.toml --group dev -c requirements.txt -o requirements-dev.txt

$(VENV): requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Parlour needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	@touch $@

$(DEV_VENV): $(VENV) requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	@touch $@

%/node_modules/.installed: %/package-lock.json
	@command -v npm >/dev/null || { echo "Parlour needs Node 20.19 or later to build its page."; exit 1; }
	cd $* && npm ci --no-audit --no-fund
	@touch $@

# It has no lock file: its package.json pins the peers that it compares with.
bench/load/node_modules/.installed: bench/load/package.json
	cd bench/load && npm install --no-audit --no-fund
	@touch $@

$(CLIENT): $(NODE_MODULES) $(CLIENT_SOURCES)
	cd client_js && npm run --silent build -- --logLevel warn
