# make habits WORDS=words.jsonl [HELD_OUT=others.jsonl]    fits the tracer's networks again; see docs/scans.md
HABITS_SOURCES := $(wildcard tools/habits/*.c)

.PHONY: habits

habits: $(BUILD)/fit-habits
	$< $(WORDS) $(HELD_OUT) >$(BUILD)/habits.inc
	mv $(BUILD)/habits.inc renderer/ink/trace/habits.inc

$(BUILD)/fit-habits: $(call objects,$(HABITS_SOURCES)) $(BUILD)/libinkshade.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK)

-include $(patsubst %.c,$(BUILD)/obj/%.d,$(HABITS_SOURCES))
