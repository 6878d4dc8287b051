PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint lab browser faults workflow model stories bench docs lock

run: .venv/.runtime
	$(BIN)/tf-triage serve

test: .venv/.dev
	$(BIN)/pytest -q -n 4

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

lab: .venv/.dev
	$(BIN)/pytest -q -n 2 -m lab tests/lab

browser faults workflow model: .venv/.dev
	$(BIN)/pytest -q -m $@

# `make bench ROWS="comment memory"` runs some rows, and `make faults DELIVERIES=10000` a larger fault run.
bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ROWS)

# `make stories FIRST_STORY=5000` tells other stories.
stories: .venv/.dev
	STORIES=$(or $(STORIES),1000) $(BIN)/pytest -q -n 2 tests/action/stories/test_stories.py

docs: .venv/.dev
	$(BIN)/tf-triage rules reference > docs/rules.md
	{ sed '/^## Facts/,$$d' docs/contributing/writing-rules.md && $(BIN)/tf-triage rules facts; } > .venv/writing-rules.md
	mv .venv/writing-rules.md docs/contributing/writing-rules.md
	$(BIN)/tf-triage rules schema > rules/rule.schema.json
	$(BIN)/tf-triage config schema > docs/tf-triage.schema.json
	$(BIN)/python -m tests.example_summary > docs/summary-example.md

# Needs uv. The lock files hold versions and hashes only.
LOCK := uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt
	$(LOCK) --group action -c requirements.txt -o requirements-action.txt

# The lock files are complete, and an older pip would resolve their extras afresh.
.venv/.runtime: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --no-deps -r requirements.txt
	$(BIN)/pip install -q --no-deps -e .
	touch $@

.venv/.dev: .venv/.runtime requirements-dev.txt
	$(BIN)/pip install -q --no-deps -r requirements-dev.txt
	touch $@
