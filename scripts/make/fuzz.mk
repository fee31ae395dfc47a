# `make fuzz` runs each parser under libFuzzer, ASan and UBSan for FUZZ_SECONDS. FUZZ_TARGETS chooses some.
# Corpora and findings stay in FUZZ_BUILD/fuzz/.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?=
FUZZ_BUILD ?= build-fuzz
FUZZ_LINK := -Wl,--wrap=ZSTD_CCtx_setParameter,--wrap=ZSTD_decompress
FUZZ_OBJECTS := $(call objects_of,$(wildcard tests/fuzz/*.c))

# Tracing comparisons helps the fuzzer past a parser's checks. In these inner loops it only takes half the time.
ifneq ($(findstring fuzzer-no-link,$(CFLAGS)),)
UNTRACED_OBJECTS := $(call objects_of,$(wildcard engine/rules/*.c engine/search/*.c engine/eval/network*.c) \
	engine/notation/typed.c $(addprefix base/,array.c buffer.c reader.c text.c))
$(UNTRACED_OBJECTS): private override CFLAGS += -fno-sanitize-coverage=trace-cmp
$(UNTRACED_OBJECTS): scripts/make/fuzz.mk
endif

.PHONY: fuzz fuzz-programs

fuzz:
	$(Q)scripts/setup.sh build fuzz
	$(Q)$(MAKE) CC=clang SANITIZE=1 BUILD=$(FUZZ_BUILD) CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link' fuzz-programs
	$(Q)scripts/fuzz.sh $(FUZZ_BUILD) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzz-programs: $(BUILD)/tengen-fuzz $(BUILD)/tengen-seeds

$(BUILD)/tengen-fuzz: $(FUZZ_OBJECTS) $(LIBRARY)
	$(call link_program,-fsanitize=fuzzer $(FUZZ_LINK))

$(BUILD)/tengen-seeds: $(CLI_OBJECTS) $(filter %/open_frames.o,$(FUZZ_OBJECTS)) $(LIBRARY)
	$(call link_program,$(FUZZ_LINK))
