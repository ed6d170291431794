# Debian 12's ESLint and TypeScript are too old for this JavaScript, so npm installs pinned ones.
JS_TOOLS := tests/javascript
JS_MODULES := $(BUILD)/javascript/node_modules
JS_BIN := $(JS_MODULES)/.bin
JS_FILES := $(wildcard server/web/*.js examples/*.mjs)
PRETTIER := $(JS_BIN)/prettier --print-width 100 --log-level warn $(JS_FILES) server/web/*.css \
	api/openapi.json $(JS_TOOLS)/client.ts

.PHONY: lint-javascript format-javascript

lint: lint-javascript

lint-javascript: $(JS_BIN)
	@$(PRETTIER) --check
	@NODE_PATH=$(JS_MODULES) $(JS_BIN)/eslint --config $(JS_TOOLS)/eslint.config.cjs $(JS_FILES)
	@$(JS_BIN)/tsc --project $(JS_TOOLS) --typeRoots $(JS_MODULES)/@types
	@verdict=$$($(JS_BIN)/validate-api api/openapi.json) || { echo "$$verdict"; false; }
	@$(JS_BIN)/openapi-typescript api/openapi.json >$(BUILD)/javascript/inkshade.d.ts
	@cp $(JS_TOOLS)/client.ts $(BUILD)/javascript
	@cd $(BUILD)/javascript && node_modules/.bin/tsc --strict --noEmit --target es2022 \
		--module es2022 --moduleResolution bundler client.ts

format-javascript: $(JS_BIN)
	@$(PRETTIER) --write

# Node's own packages hold npm, and conflict with Debian's.
$(JS_BIN): $(JS_TOOLS)/package-lock.json
	@command -v npm >/dev/null || docker/install-packages npm
	@install -D -m 644 -t $(BUILD)/javascript $(JS_TOOLS)/package*.json
	@cd $(BUILD)/javascript && npm ci --ignore-scripts --no-audit --no-fund
