# `make play` and `make test` need only Python 3.11 or later: they build their own environment.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-long lint coverage benchmark

play: .venv/installed
	$(BIN)/talespin play solitaire

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

test-long: .venv/installed-dev
	$(BIN)/pytest -q -n auto --long

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Random games run script lines without asserting what they do, so they do not count here.
coverage: .venv/installed-dev
	$(BIN)/coverage run -m pytest -q --ignore tests/test_every_game.py
	$(BIN)/coverage report --include='*.py' --fail-under=90
	$(BIN)/coverage report --include='rulesets/*,cards/*' --omit='*.py' --fail-under=95

benchmark: .venv/installed-dev
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
