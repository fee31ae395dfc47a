# `make lint` checks and `make format` rewrites the whole tree, or the files and folders in F.

F ?= base engine formats selfplay book eval-tuning web cli tests scripts examples .ci docs results README.md
linted = $(sort $(shell find $(wildcard $(F)) -name node_modules -prune -o -type f \( $(1) \) -print))
# The analyser's default of 225000 steps a function would take most of CI's time.
TIDY_FLAGS = $(LANGUAGE_FLAGS) $(WARNINGS) -Ibook/probe -Xclang -analyzer-config -Xclang max-nodes=12000
# It takes g_autofree for a leak, so GLib's allocators get names that it does not know.
TIDY_FLAGS += $(foreach name,malloc malloc0 malloc_n malloc0_n,-Dg_$(name)=glib_$(name))
TIDY_TARGETS = $(addprefix tidy/,$(call linted,-name '*.c'))

.PHONY: lint lint-format lint-shell lint-includes lint-links lint-tidy format

lint: lint-format lint-shell lint-includes lint-links lint-tidy

format:
	$(Q)echo $(call linted,-name '*.[ch]') | xargs -r clang-format -i

lint-format:
	$(Q)echo $(call linted,-name '*.[ch]') | xargs -r clang-format --dry-run --Werror

lint-shell:
	$(Q)echo $(call linted,-name '*.sh' -o -name '*.sbatch' -o -path .ci/run) | xargs -r shellcheck -x

lint-includes:
	$(Q)awk -f scripts/check-includes.awk $(call linted,-name '*.[ch]') </dev/null

lint-links:
	$(Q)awk -f scripts/check-links.awk $(call linted,-name '*.md') </dev/null

lint-tidy: $(TIDY_TARGETS)

tidy/%: FORCE
	$(Q)clang-tidy --quiet $* -- $(TIDY_FLAGS) -fno-caret-diagnostics
