# make test-debian-13   proves `make run` and `make test` in a bare Debian 13 root. It needs root
#                       or user namespaces, and about 4 GB under TMPDIR, which it frees again.

.PHONY: test-debian-13

test-debian-13:
	@docker/install-packages bare-root
	@mkdir -p $(BUILD)
	git ls-files -z --cached --others --exclude-standard | \
		tar --null --ignore-failed-read -T - -cf $(BUILD)/checkout.tar
	env -u MAKEFLAGS -u MAKELEVEL mmdebstrap --variant=apt --include=make \
		--customize-hook='mkdir "$$1/src"' --customize-hook='tar-in $(BUILD)/checkout.tar /src' \
		--customize-hook='chroot "$$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin /src/tests/debian/run-and-test' \
		trixie /dev/null
