PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo run test lint bench

demo: .venv/has-demo
	$(BIN)/boxcars demo $(ARGS)

run: .venv/has-postgres
	$(BIN)/boxcars run

test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	rm -f .venv/check.db
	DATABASE_URL=sqlite:///.venv/check.db $(BIN)/alembic upgrade head
	DATABASE_URL=sqlite:///.venv/check.db $(BIN)/alembic check

bench: .venv/has-dev .venv/d20
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --constraint constraints.txt --editable ".[$*]"
	@touch $@

# Apart from the rest, since only one benchmark needs it.
.venv/d20: | $(BIN)/python
	$(INSTALL) --target $@ d20==1.1.2
