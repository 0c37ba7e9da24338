# ONNX Runtime, which the benchmark and the tests need, has no build for a later Python than the one named there.
PYTHON ?= $(or $(shell command -v python$$(cat .python-version)),python3)
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
LINK := --config-settings editable_mode=strict
FOLDERS := agents analysis cli gguf package peers schemas stream training
# `make install EXTRAS="train bench"` adds those that need torch.
EXTRAS ?=

# llama.cpp is compiled as it is installed: with CUDA where the toolkit is present.
export CUDACXX ?= $(or $(shell command -v nvcc),$(wildcard /usr/local/cuda/bin/nvcc))
export CMAKE_ARGS ?= -DLLAVA_BUILD=off $(if $(CUDACXX),-DGGML_CUDA=on)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell getconf _NPROCESSORS_ONLN)
# Without these, GCC's code for the Q4_K product runs out of registers on x86, and is a quarter slower. Clang has neither.
SCHEDULING := -fschedule-insns -fsched-pressure
TUNING := $(shell [ "$$(uname -m)" = x86_64 ] && $(CXX) $(SCHEDULING) -Werror -fsyntax-only -x c++ /dev/null 2>/dev/null && echo $(SCHEDULING))
# pip would reuse a wheel that was built with other options, so each set has its own cache.
BUILD := $(firstword $(shell echo '$(CMAKE_ARGS) $(TUNING)' | cksum))

.PHONY: run test check install everything

run: install
	@$(BIN)/hustings demo

test: everything
	$(BIN)/pytest

check: everything
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p hustings
	$(BIN)/lint-imports

install: build/linked $(EXTRAS:%=.venv/extra-%)

everything: install .venv/extra-train .venv/extra-bench

.venv/pyvenv.cfg: .python-version
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "Hustings needs Python 3.14 or later: make PYTHON=...")'
	$(PYTHON) -m venv --clear .venv

.venv/llama-$(BUILD): .venv/pyvenv.cfg
	@echo "Compiling llama.cpp$(if $(findstring CUDA=on,$(CMAKE_ARGS)), with CUDA). The first time, this takes several minutes."
	@rm -f .venv/llama-*
	CFLAGS="$(CFLAGS) $(TUNING)" CXXFLAGS="$(CXXFLAGS) $(TUNING)" $(PIP) --force-reinstall --no-deps \
		--cache-dir "$${XDG_CACHE_HOME:-$$HOME/.cache}/hustings/pip/$(BUILD)" llama-cpp-python
	@touch $@

.venv/installed: pyproject.toml constraints.txt .venv/pyvenv.cfg | .venv/llama-$(BUILD)
	$(PIP) setuptools --editable '.[dev]' $(LINK)
	@touch $@ build/linked

.venv/extra-%: .venv/installed
	$(PIP) --no-build-isolation --editable '.[$*]' $(LINK)
	@touch $@

# A strict editable install links each file, so it is made again when a folder gains or loses one.
build/linked: .venv/installed $(shell find $(FOLDERS) -type d -not -name __pycache__)
	$(PIP) --no-deps --no-build-isolation --editable . $(LINK)
	@touch $@
