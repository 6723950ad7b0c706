# Every target builds its own environment in .venv. Choose an interpreter with PYTHON=python3.13.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test test-slow lint bench clean

demo: $(VENV)/installed
	$(BIN)/ridgequiz demo

test: $(VENV)/with-test
	$(BIN)/pytest -n auto -m "not slow"

test-slow: $(VENV)/with-test
	$(BIN)/pytest -n auto -m slow

lint: $(VENV)/with-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: $(VENV)/with-bench
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/marking.py
	$(BIN)/python benchmarks/families.py
	$(BIN)/python benchmarks/classroom.py
	$(BIN)/python benchmarks/desk.py

clean:
	rm -rf $(VENV)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
