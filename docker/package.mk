# make install    installs under $(DESTDIR)$(PREFIX); make uninstall removes it again
# make deb        builds build/inkshade_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*INKSHADE_VERSION "\(.*\)"/\1/p' server/version.h)
INSTALL_ROOT = $(DESTDIR)$(PREFIX)
PROGRAM = $(INSTALL_ROOT)/bin/inkshade
MAN_PAGE = $(INSTALL_ROOT)/share/man/man1/inkshade.1
UNIT = $(INSTALL_ROOT)/lib/systemd/system/inkshade.service
MANUAL = $(INSTALL_ROOT)/share/doc/inkshade

.PHONY: install uninstall deb

$(BUILD)/inkshade.1: docker/package/inkshade.1.in docker/package/man-flags.sed $(BUILD)/inkshade
	$(BUILD)/inkshade --help | sed -Enf docker/package/man-flags.sed | \
		sed -e 's/@VERSION@/$(VERSION)/' -e '/^@FLAGS@$$/{r /dev/stdin' -e 'd}' $< >$@

install: $(BUILD)/inkshade $(BUILD)/inkshade.1
	install -D $(BUILD)/inkshade '$(PROGRAM)'
	install -D -m 644 $(BUILD)/inkshade.1 '$(MAN_PAGE)'
	sed 's|@PREFIX@|$(PREFIX)|' docker/package/inkshade.service.in | \
		install -D -m 644 /dev/stdin '$(UNIT)'
	install -D -m 644 -t '$(MANUAL)' LICENSE NOTICE
	install -m 644 /usr/share/doc/hershey-fonts-data/copyright '$(MANUAL)/hershey-fonts'
	install -D -m 644 api/openapi.json '$(MANUAL)/api/openapi.json'
	cp -R $(wildcard README.md) docs examples '$(MANUAL)'
	chmod -R u=rwX,go=rX '$(MANUAL)'

uninstall:
	rm -f '$(PROGRAM)' '$(MAN_PAGE)' '$(UNIT)'
	rm -rf '$(MANUAL)'

deb:
	@docker/install-packages build package
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory -j$(JOBS) install DESTDIR=$(BUILD)/deb/debian/inkshade PREFIX=/usr
	docker/package/build-deb $(BUILD)/deb $(VERSION)
