PYTHON ?= python3
BIN := .venv/bin
FOLDERS := agents analysis cli gguf package schemas stream training

# llama.cpp is compiled as it is installed: with CUDA where the toolkit is present.
export CMAKE_ARGS ?= -DLLAVA_BUILD=off $(if $(shell command -v nvcc),-DGGML_CUDA=on)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: run test check install

run: install
	@$(BIN)/hustings demo

test: install
	$(BIN)/pytest

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p hustings
	$(BIN)/lint-imports

install: build/linked

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hustings needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	@echo "Installing. The first time, compiling llama.cpp takes several minutes."
	$(BIN)/pip install --quiet --constraint constraints.txt setuptools --editable '.[dev]' --config-settings editable_mode=strict
	@touch $@ build/linked

# A strict editable install links each file, so it is made again when a folder gains or loses one.
build/linked: .venv/installed $(shell find $(FOLDERS) -type d -not -name __pycache__)
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable . --config-settings editable_mode=strict
	@touch $@
