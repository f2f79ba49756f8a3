PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-models test-oldest lint bench clean

demo: $(VENV)/.base
	$(BIN)/dsdr summarize sample_docs/topics/flood/documents --words 100 --cite
	$(BIN)/dsdr compare sample_docs/groups --words 50
	$(BIN)/dsdr themes sample_docs/survey.csv
	$(BIN)/dsdr diff sample_docs/versions/hire-2025.md sample_docs/versions/hire-2026.md

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

# The same tests with the extra `models`, which downloads two small encoders. Naming the version of
# PyTorch keeps pip from choosing a larger build.
test-models: $(VENV)/.dev
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[models]'
	DSDR_TEST_MODELS=1 $(MAKE) test

# The same tests on the lowest versions that pyproject.toml admits.
test-oldest: $(VENV)/.dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(VENV)/oldest
	$(BIN)/uv pip install --quiet --python $(VENV)/oldest --resolution lowest-direct --editable '.[test]'
	$(VENV)/oldest/bin/pytest --numprocesses auto --maxprocesses 4

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks "$(or $(DATA),$(error name the data: make bench DATA=folder))" $(FLAGS)

clean:
	rm -rf $(VENV) .mypy_cache .pytest_cache .ruff_cache dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
