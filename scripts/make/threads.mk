# `make check-threads` runs the parallel search under ThreadSanitizer. Only the engine is built for it.

THREADED_SOURCES := $(call sources_in,engine/search engine/eval engine/service) $(wildcard engine/rules/*.c) tests/threads/main.c

.PHONY: check-threads

$(BUILD)/check-threads: $(THREADED_SOURCES) $(LIBRARY)
	$(call announce,link)
	$(Q)$(CC) $(LANGUAGE_FLAGS) $(WARNINGS) -O1 -g1 -fsanitize=thread $^ $(LIBS) -o $@

# ThreadSanitizer cannot map its memory under the wide address randomisation of recent kernels.
check-threads: $(BUILD)/check-threads
	$(Q)setarch --addr-no-randomize $<
