PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Python compiles, and keeps, only the modules that are used: a small share of what pip would compile.
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: kits test lint check-all check-install check-windows bench gallery lock readers

## Build every kit into output/.
kits: $(VENV)/.runs
	$(BIN)/printplay build

## The quick tests.
test: $(VENV)/.tests readers
	$(BIN)/pytest -q -n auto --dist worksteal

## Style, types, and the direction of imports.
lint: $(VENV)/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict generator
	$(BIN)/lint-imports --no-cache

## Install from a wheel and from a git URL, each into an empty environment, and build there.
check-install: $(VENV)/.develops
	$(BIN)/pytest -q -m install

## All of the above, and the long sweeps.
check-all: lint test check-install
	$(BIN)/pytest -q -n auto --dist worksteal -m sweep

## Build the kits with Windows Python under Wine, and compare the bytes. Optional.
check-windows: $(VENV)/.runs
	sh tests/windows/check.sh

## The figures of docs/contributing/performance.md.
bench: $(VENV)/.develops readers
	$(BIN)/python -m benchmarks

## The pictures of the READMEs.
gallery: $(VENV)/.develops readers
	$(BIN)/python -m docs.gallery.make

## Lock the newest versions that pyproject.toml allows.
lock:
	$(PYTHON) -m venv --clear .venv-lock
	.venv-lock/bin/python -m pip install --quiet -e '.[dev]'
	.venv-lock/bin/python -m pip freeze --exclude-editable > requirements.lock
	rm -r .venv-lock

readers:
	@sh tests/install-readers.sh

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) -c requirements.lock -e .
	@touch $@

$(VENV)/.tests: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) -c requirements.lock -e '.[test]'
	@touch $@ $(VENV)/.runs

$(VENV)/.develops: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) -c requirements.lock -e '.[dev]'
	@touch $@ $(VENV)/.tests $(VENV)/.runs
