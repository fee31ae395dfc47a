# Tengen. `make help` lists the targets and switches; docs/internals/architecture.md explains the layout.
# Sources are found by folder, so a new file needs no edit here. More targets live in scripts/make/.

BUILD ?= build$(if $(SANITIZE),-sanitize)
HOSTCC ?= cc
PKG_CONFIG ?= pkg-config
VERSION := $(shell sed -n 's/.*TENGEN_VERSION "\(.*\)"/\1/p' base/version.h)

ifdef SANITIZE
CFLAGS ?= -O1 -g1
MODE_FLAGS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# Checked loops cannot be vectorised, and clang would warn of each one that asks to be.
MODE_FLAGS += $(if $(findstring clang,$(shell $(CC) --version)),-Wno-pass-failed)
else ifdef DEV
CFLAGS ?= -O2 -g1
else
CFLAGS ?= -O3 -DNDEBUG
# Link-time optimisation, where the linker can do it.
MODE_FLAGS := $(shell echo 'int main(void) { return 0; }' | $(CC) -flto=auto -x c - -o /dev/null 2>/dev/null && \
	echo -flto=auto)
endif

ifneq ($(DEV)$(SANITIZE),)
CCACHE := $(shell command -v ccache)
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1
endif

PACKAGES := libzstd jansson libxxhash expat zlib glib-2.0 libarchive openblas libmicrohttpd sqlite3
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2 -Wno-format-nonliteral \
	$(if $(WERROR),-Werror)
# Fused multiply-adds would make results differ between machines.
LANGUAGE_FLAGS := -std=c17 -D_GNU_SOURCE -I. -ffp-contract=off -fno-math-errno -fopenmp \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
LIBS := -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) -lm -pthread
COMPILE = $(CCACHE) $(CC) $(LANGUAGE_FLAGS) $(WARNINGS) $(MODE_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -fopenmp -ffp-contract=off $(MODE_FLAGS) $(CFLAGS) $(LDFLAGS)

Q := $(if $(V),,@)
announce = @mkdir -p $(@D) $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,&& echo '  $(1) $@')
sources_in = $(sort $(if $(wildcard $(1)),$(shell find $(wildcard $(1)) -name node_modules -prune -o -name '*.c' -print)))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

GENERATOR_SOURCES := $(wildcard engine/rules/generator/*.c)
LIBRARY_SOURCES := $(filter-out $(GENERATOR_SOURCES),$(call sources_in,base engine formats selfplay book eval-tuning web))
PBRAIN_SOURCES := $(call sources_in,cli/pbrain)
CLI_SOURCES := $(filter-out $(PBRAIN_SOURCES),$(call sources_in,cli))
COMMAND_NAMES := $(sort $(basename $(notdir $(wildcard cli/commands/*.c))))
BENCH_SOURCES := $(wildcard scripts/bench/*.c)
ASSETS := $(sort $(filter-out %.book %.md %/package.json,$(wildcard data/*.* scripts/gnuplot/*.* scripts/slurm/*.* \
	web/assets/*.*)))

LIBRARY := $(BUILD)/libtengen-core.a
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES)) $(ASSETS:%=$(BUILD)/assets/%.o) $(BUILD)/generated/shape_tables.o
CLI_OBJECTS := $(call objects_of,$(CLI_SOURCES)) $(BUILD)/generated/commands.o
PROGRAMS := $(BUILD)/tengen $(BUILD)/pbrain-tengen
BENCH_PROGRAMS := $(BENCH_SOURCES:scripts/bench/%.c=$(BUILD)/bench/%)

.PHONY: all bench-programs clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-builtin-rules --no-print-directory

all: $(PROGRAMS)

bench-programs: $(BENCH_PROGRAMS)

clean:
	rm -rf $(BUILD)

# $(call remember,TEXT) rewrites the target only when TEXT has changed, so that what depends on it is
# rebuilt after a change of flags or the removal of a source file.
quoted = '$(subst ','\'',$(1))'
remember = @mkdir -p $(@D); text=$(call quoted,$(1)); \
	[ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || printf '%s\n' "$$text" >$@

$(BUILD)/flags.txt: FORCE
	@CC=$(call quoted,$(CC)) PKG_CONFIG=$(call quoted,$(PKG_CONFIG)) scripts/setup.sh --check build
	$(call remember,$(COMPILE) $(LDFLAGS))

$(BUILD)/objects.txt: FORCE
	$(call remember,$(LIBRARY_OBJECTS) $(CLI_OBJECTS))

$(BUILD)/obj/%.o: %.c $(BUILD)/flags.txt
	$(call announce,compile)
	$(Q)$(COMPILE) -MMD -MP -c $< -o $@

# Sanitized, these would take most of the tests' time. The portable forms have the same source, and stay watched.
$(call objects_of,$(wildcard engine/eval/spatial_avx*.c engine/eval/spatial_vnni.c eval-tuning/fit/pass_avx*.c)): private override CFLAGS += \
	$(if $(SANITIZE),-O2 -fno-sanitize=all)
# Their unrolled loops, with a check at every step, would take minutes to optimise.
$(call objects_of,engine/eval/spatial_portable.c eval-tuning/fit/pass_portable.c): private override CFLAGS += \
	$(if $(SANITIZE),-O0)

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c $(BUILD)/flags.txt
	$(call announce,compile)
	$(Q)$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/assets/%.o: % scripts/embed.sh $(BUILD)/flags.txt
	$(call announce,embed)
	$(Q)scripts/embed.sh $< | $(CC) -x assembler -c - -o $@

$(BUILD)/generated/shape_generator: $(GENERATOR_SOURCES) $(wildcard engine/rules/*.h engine/rules/generator/*.h) \
		| $(BUILD)/flags.txt
	$(call announce,compile)
	$(Q)$(HOSTCC) -std=c17 -O2 -I. $(WARNINGS) $(GENERATOR_SOURCES) -o $@

$(BUILD)/generated/shape_tables.c: $(BUILD)/generated/shape_generator
	$(call announce,generate)
	$(Q)$< >$@

$(BUILD)/generated/commands.c: $(BUILD)/objects.txt
	$(call announce,generate)
	$(Q){ echo '#include "cli/args/command.h"'; \
	$(foreach name,$(COMMAND_NAMES),echo 'extern const Command $(name)_command;';) \
	echo 'const Command *const COMMANDS[] = { $(COMMAND_NAMES:%=&%_command,) NULL };'; } >$@

$(LIBRARY): $(LIBRARY_OBJECTS) $(BUILD)/objects.txt
	$(call announce,archive)
	$(Q)rm -f $@ && $(AR) qcs $@ $(LIBRARY_OBJECTS)

define link_program
$(call announce,link)
$(Q)$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(1) $(LIBS) -o $@
endef

$(BUILD)/tengen: $(CLI_OBJECTS) $(LIBRARY)
	$(link_program)

$(BUILD)/pbrain-tengen: $(call objects_of,$(PBRAIN_SOURCES)) $(LIBRARY)
	$(link_program)

$(BENCH_PROGRAMS): $(BUILD)/bench/%: $(BUILD)/obj/scripts/bench/%.o $(LIBRARY)
	$(link_program)

include $(sort $(wildcard scripts/make/*.mk))
-include $(if $(wildcard $(BUILD)),$(shell find $(BUILD) -name '*.d'))
