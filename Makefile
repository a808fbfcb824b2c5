# The bot needs 3.11 or later. The demo and the tests also need `av`, which has no wheel past 3.14.
RUNS_BOT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
RUNS_ALL := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'
PYTHON ?= $(shell for each in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$each $(RUNS_ALL) 2>/dev/null && echo $$each && exit; done; echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo run test lint bench supported

demo: supported .venv/has-demo
	$(BIN)/boxcars demo $(ARGS)

run: .venv/has-postgres
	$(BIN)/boxcars run

test: supported .venv/has-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: supported .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	rm -f .venv/check.db
	DATABASE_URL=sqlite:///.venv/check.db $(BIN)/alembic upgrade head
	DATABASE_URL=sqlite:///.venv/check.db $(BIN)/alembic check

bench: supported .venv/has-dev .venv/d20
	$(BIN)/python -m benchmarks $(ARGS)

supported:
	@$(or $(wildcard $(BIN)/python),$(PYTHON)) $(RUNS_ALL) || { \
		echo "The demo and the tests need Python 3.11 to 3.14. Install one, and delete any .venv."; \
		echo "The bot alone, with 'make run', needs 3.11 or later."; exit 1; } >&2

$(BIN)/python:
	@$(PYTHON) $(RUNS_BOT) || { echo "Boxcars needs Python 3.11 or later."; exit 1; } >&2
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --constraint constraints.txt --editable ".[$*]"
	@touch $@

# Apart from the rest, since only one benchmark needs it.
.venv/d20: | $(BIN)/python
	$(INSTALL) --target $@ d20==1.1.2
