# The library that other engines link to probe a book. It is one object, cut down to what the functions of
# tengen_book.h need, and shows no other symbol, so that it cannot clash with its host's.

OBJCOPY ?= objcopy

PROBE_LIBRARY := $(BUILD)/libtengen-book.a
PROBE_FUNCTIONS := $(addprefix tengen_book_,open close game probe error)
PROBE_SOURCES := book/probe/probe.c $(wildcard book/model/*.c) \
	$(addprefix book/file/,answer.c block_reader.c block_writer.c container.c manifest_codec.c reader.c) \
	$(addprefix base/,array.c buffer.c error.c format.c frame.c maths.c reader.c sealed.c text.c) \
	engine/eval/score.c engine/rules/symmetry.c $(BUILD)/generated/shape_tables.c
PROBE_OBJECTS := $(PROBE_SOURCES:%.c=$(BUILD)/probe/%.o)

.PHONY: probe
probe: $(PROBE_LIBRARY)

$(BUILD)/probe/%.o: %.c $(BUILD)/flags.txt
	$(call announce,compile)
	$(Q)$(COMPILE) -fno-lto -fPIC -ffunction-sections -fdata-sections -MMD -MP -c $< -o $@

$(BUILD)/probe/tengen-book.o: $(PROBE_OBJECTS)
	$(call announce,link)
	$(Q)$(LD) -r --gc-sections $(PROBE_FUNCTIONS:%=-u %) $^ -o $@
	$(Q)$(OBJCOPY) $(PROBE_FUNCTIONS:%=--keep-global-symbol=%) --strip-unneeded $@

$(PROBE_LIBRARY): $(BUILD)/probe/tengen-book.o
	$(call announce,archive)
	$(Q)rm -f $@ && $(AR) qcs $@ $<
