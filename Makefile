PYTHON ?= python3
DATA ?= data
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# The shell reads these from the environment, so spaces and quotes in a path stay as they are.
export PAPERS METADATA DATA

.PHONY: run test check lint types bench install clean

run: .venv/installed
	@# Status 3 means that some files failed and the rest are in, which is worth browsing.
	@$(BIN)/citeweight ingest $(if $(PAPERS),"$$PAPERS",--sample) \
		$(if $(METADATA),--metadata "$$METADATA") || [ $$? -eq 3 ]
	@$(BIN)/citeweight serve

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest

check: lint types

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy does not follow setuptools' package-dir, so the folders are linked as they install.
types: .venv/installed-dev
	@rm -rf build/types/citeweight && mkdir -p build/types/citeweight
	@for part in citeweight/*.py app dashboard graph ingest model; do \
		ln -s "../../../$$part" build/types/citeweight/; done
	@ln -sfn ../../benchmarks build/types/benchmarks
	cd build/types && ../../$(BIN)/mypy --strict --config-file ../../pyproject.toml \
		-p citeweight -p benchmarks

bench: .venv/installed-dev
	$(INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks --data "$$DATA" $(BENCH)

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "citeweight needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing citeweight into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing citeweight and its test tools into .venv"
	@$(INSTALL) --editable ".[dev,dask,py2neo]"
	@touch $@ .venv/installed
