# Each target sets up .venv first, and again when pyproject.toml changes.
# To choose the interpreter: make run PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run demo test lint bench screenshots crashes train train-search
# Two installs into one environment must not overlap.
.NOTPARALLEL:

run: .venv/installed-run
	@exec $(BIN)/razzbot

demo: .venv/installed-demo
	@exec $(BIN)/razzbot demo

# Tests start the bot hundreds of times, which is slow where Python is told to keep no bytecode.
test: .venv/installed-dev
	@$(BIN)/python -m compileall -q bot cogs tests tools
	$(BIN)/pytest -n 3 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Linux, with nothing else running. For some only: make bench BENCHMARKS="engine load"
BENCHMARKS ?= engine odds questions records seasons events estimate strategy best_response review pace chat pictures load daily workers flood start memory big_files
bench: .venv/installed-dev
	@$(PIP_INSTALL) --editable '.[dev,bench]'
	@set -e; for name in $(BENCHMARKS); do echo "## $$name"; $(BIN)/python -m tools.benchmarks.$$name; done

screenshots: .venv/installed-dev
	$(BIN)/python -m tools.screenshots

crashes: .venv/installed-dev
	$(BIN)/python -m tests.wire.crashes

# Rewrites data/expert, in about an hour and a half.
train: .venv/installed-run
	$(BIN)/python -m tools.training.expert

# Rewrites the weights of the search behind /rules, in about a minute.
train-search: .venv/installed-run
	@$(PIP_INSTALL) --editable '.[train]'
	$(BIN)/python -m tools.training.search.train

# pip is the last thing that venv makes, so a half-made environment is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Razzbot needs Python 3.11 or newer, but '$(PYTHON) --version' says: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a newer one and name it, as in: make $(or $(MAKECMDGOALS),run) PYTHON=python3.12"; \
		exit 1; } >&2
	$(PYTHON) -m venv .venv

.venv/installed-run: pyproject.toml | $(BIN)/pip
	@echo "Installing Razzbot into .venv ..."
	@$(PIP_INSTALL) --editable .
	@touch $@

.venv/installed-demo: pyproject.toml | $(BIN)/pip
	@echo "Installing Razzbot and its demo into .venv ..."
	@$(PIP_INSTALL) --editable '.[demo]'
	@touch $@ .venv/installed-run

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing Razzbot and its development tools into .venv ..."
	@$(PIP_INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed-run .venv/installed-demo
