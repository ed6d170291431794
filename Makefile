# make         builds build/inkshade
# make run     installs missing packages, builds, and serves examples/library on 127.0.0.1:8080
# make test    installs missing packages, and runs the tests: plain, then under ASan and UBSan
# make lint    formatters, linters and type checkers

BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3
JOBS := $(shell nproc)

LIBRARIES := libmicrohttpd libcjson nettle libseccomp egl glesv2 assimp draco libpng libjpeg libexif \
	libwebp libwebpmux libwebpdemux libisal libdeflate expat harfbuzz fribidi \
	libutf8proc libunibreak freetype2 libzip openh264 vpx
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 \
	-Wno-format-nonliteral -Wno-missing-field-initializers $(WERROR)
# Expanded late, since `run` and `test` may have to install pkg-config first.
COMPILE = -std=c11 -D_GNU_SOURCE -I. -pthread $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(filter-out -I/usr/include, \
		$(shell pkg-config --cflags $(LIBRARIES) librsvg-2.0)))
# The last ones come with no pkg-config file.
COMPILE_BRIDGE := -std=c++17 -I. -Wall -Wextra -Wshadow $(WERROR)
LINK = -pthread -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) \
	-lgif -ltinyexr -lstdc++ -lmeshoptimizer -lm

SOURCES := $(filter-out server/main.c,$(sort $(shell find renderer api server -name '*.c' -o -name '*.cc')))
UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c))
objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $1))

.PHONY: all run test unit e2e check check-sanitized clean
.DELETE_ON_ERROR:

all: $(BUILD)/inkshade

$(BUILD)/inkshade: $(call objects,server/main.c) $(BUILD)/libinkshade.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK)

$(BUILD)/unit-tests: $(call objects,$(UNIT_SOURCES)) $(BUILD)/libinkshade.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK) $(shell pkg-config --libs check)

$(BUILD)/libinkshade.a: $(call objects,$(SOURCES))
	@rm -f $@
	@$(AR) qcsT $@ $^

# The compiler cannot see the files that EMBED_FILE names, so they are added to its list.
$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(COMPILE) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
	@sed -n 's|^EMBED_FILE(.*"\(.*\)".*|$@: \1\n\1:|p' $< >>$(@:.o=.d)

# Only the bridge to Draco is C++. Checking its classes would need C++'s own sanitizer library.
$(BUILD)/obj/%.o: %.cc
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(COMPILE_BRIDGE) $(CPPFLAGS) $(CFLAGS) -fno-sanitize=vptr -MMD -MP -c -o $@ $<

-include $(patsubst %.o,%.d,$(call objects,server/main.c $(SOURCES) $(UNIT_SOURCES)))

run:
	@docker/install-packages build driver
	@$(MAKE) --no-print-directory -j$(JOBS)
	$(BUILD)/inkshade serve --library examples/library

test:
	@docker/install-packages build driver test
	@$(MAKE) --no-print-directory -j$(JOBS) --output-sync=target E2E_PROCESSES=2 \
		check check-sanitized

check: unit e2e

SANITIZED := -Og -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
check-sanitized:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZED)' check

# CK_RUN_CASE=png_test runs the tests of one file.
unit: $(BUILD)/unit-tests
	$<

# TESTS='-k comic' runs some. Tests often wait, so with E2E_PROCESSES files run side by side.
e2e: $(BUILD)/inkshade
	INKSHADE=$(abspath $<) $(PYTHON) -B -m pytest -q -p no:cacheprovider \
		$(if $(E2E_PROCESSES),-n $(E2E_PROCESSES) --dist loadfile) tests/e2e $(TESTS)

clean:
	rm -rf $(BUILD)

include $(wildcard */*.mk tests/*/*.mk tools/*/*.mk)
