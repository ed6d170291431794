# make bench    measures all, and `make bench-speed` one; docs/performance.md has the variables
# make soak     10,000 mixed jobs (or SOAK_JOBS), while workers are killed and clients leave;
#               then loads that need many times --memory
# Too long, or too dependent on the machine, for `make test`. All stay on loopback.
BENCHMARKS := speed first_picture formats cold_start growth scaling isolation handwriting cards

.PHONY: bench soak bench-tools

# One after another, even under -j.
bench: bench-tools
	@for name in $(BENCHMARKS); do $(PYTHON) -B tests/bench/$$name.py $(BUILD)/inkshade || exit; done

bench-%: bench-tools
	@$(PYTHON) -B tests/bench/$*.py $(BUILD)/inkshade

soak: bench-tools
	@$(PYTHON) -B tests/bench/soak.py $(BUILD)/inkshade $(SOAK_JOBS)

bench-tools:
	@docker/install-packages build driver bench
	@$(MAKE) --no-print-directory -s -j$(JOBS)
