C_FILES := $(sort $(shell find renderer api server tests tools -name '*.[ch]' -o -name '*.cc'))
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.ok,$(basename $(filter %.c %.cc,$(C_FILES))))
SCRIPT_FOLDERS := $(wildcard .ci docker docs examples tests tools)
SHELL_SCRIPTS = $(shell grep -rlIE '^.!/(bin/sh|usr/bin/env bash)' $(SCRIPT_FOLDERS))
# Tests need no types; every other Python file does.
TYPED_PYTHON = $(shell find $(SCRIPT_FOLDERS) -name '*.py' -not -path 'tests/e2e/*')

.PHONY: lint lint-format lint-includes lint-scripts lint-tidy format

lint: lint-format lint-includes lint-scripts lint-tidy

lint-tidy: $(TIDY_STAMPS)

format:
	@clang-format -i $(C_FILES)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

# Includes point one way: server, api, renderer. Of JSON, the renderer knows only glTF.
lint-includes:
	@! grep -rnE '#include ["<](api/|server/|microhttpd)' renderer
	@! grep -rnE '#include <cjson' --exclude='gltf*' renderer
	@! grep -rnE '#include ["<](server/|microhttpd)' api

lint-scripts:
	@shellcheck $(SHELL_SCRIPTS)
	@$(PYTHON) -m flake8 $(SCRIPT_FOLDERS)
	@$(if $(TYPED_PYTHON),$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(TYPED_PYTHON))

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- $(COMPILE) -fno-caret-diagnostics
	@$(CC) $(COMPILE) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	@touch $@

$(BUILD)/tidy/%.ok: %.cc %.h .clang-tidy
	@mkdir -p $(@D)
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- $(COMPILE_BRIDGE) -fno-caret-diagnostics
	@touch $@

-include $(TIDY_STAMPS:.ok=.d)
