# `make play` and `make test` need only Python 3.11 or later: they build their own environment.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

.PHONY: play test test-long lint coverage benchmark types docs

play: .venv/installed
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; \
	then $(BIN)/talespin serve solitaire; else $(BIN)/talespin play solitaire; fi

test: .venv/installed-dev
	$(PYTEST)

test-long: .venv/installed-dev
	$(PYTEST) --long

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q --long tests/test_static_checks.py

# Random games run lines without asserting what they do, and other processes are not measured.
UNMEASURED := test_every_game.py test_packaging.py kernel/test_generated_cards.py saves/test_killing.py
# Coverage turns the optimiser off, and some released saves replay only with it on.
UNMEASURED += released
# These are slow, and other tests run the same lines.
UNMEASURED += docs/test_scripts.py kernel/test_generated_scripts.py

coverage: .venv/installed-dev
	$(PYTEST) --cov --cov-report= $(UNMEASURED:%=--ignore=tests/%)
	$(BIN)/coverage report --include='*.py' --fail-under=90
	$(BIN)/coverage report --include='rulesets/*,cards/*' --omit='*.py' --fail-under=95

benchmark: .venv/installed-dev
	$(BIN)/python benchmarks/run.py

# Run this after a change to a shipped script's names.
types: .venv/installed
	$(BIN)/python -m talespin.typegen

# Run this after a change to a shipped script, a built-in, a limit or a command's help.
docs: .venv/installed
	$(BIN)/python docs/generate.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[images,xlsx]'
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
