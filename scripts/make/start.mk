# The targets for a fresh machine. Each installs what it lacks, then calls make again, which now finds it.

OUT ?= out/study
BUDGET ?= 90s
PROOFS ?= yes
SETUP = CC=$(call quoted,$(CC)) scripts/setup.sh
ALL_CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.PHONY: setup run test bench help

setup:
	@$(SETUP) build run test

run:
	@$(SETUP) build
	@$(SETUP) run || echo 'Going on without gnuplot: the report will have tables in place of charts.' >&2
	@$(MAKE) -s $(ALL_CORES) announce-build all
	$(BUILD)/tengen run --out $(call quoted,$(OUT)) --budget $(BUDGET) --min-games 100 --min-games-nodes 200 \
		$(if $(RULE),--rule $(RULE)) $(if $(filter yes,$(PROOFS)),--proofs)

test: setup
	@$(MAKE) -s $(ALL_CORES) announce-build check

# B=search runs only scripts/bench/search.sh. A failure does not keep the other benchmarks from running.
bench:
	@$(SETUP) build run bench
	@$(MAKE) -s $(ALL_CORES) announce-build all bench-programs
	@status=0; for script in $(if $(B),$(B:%=scripts/bench/%.sh),$(sort $(wildcard scripts/bench/*.sh))); do \
		[ -x $$script ] || [ -n '$(B)' ] || continue; \
		echo "== $$script"; BUILD=$(BUILD) $$script || status=1; \
	done; exit $$status

.PHONY: announce-build
announce-build:
	@echo 'Building in $(BUILD)/ ...' >&2

define HELP
make              build $(BUILD)/tengen and $(BUILD)/pbrain-tengen
make run          build and run a study (OUT=$(OUT) BUDGET=$(BUDGET) RULE=rif; PROOFS=no starts from nothing)
make test         build and run the tests
make bench        run the benchmarks (B=NAME for scripts/bench/NAME.sh alone)
make setup        install the packages that these need; run, test and bench do so themselves
make install      install (PREFIX=$(PREFIX) DESTDIR=); make uninstall removes it
make dist, deb    make a source tarball or a Debian package in $(BUILD)/
make check        run the tests and install nothing (T=tests/base for some of them)
make check-proofs check every proof in data/proofs
make test-cluster test on a throwaway Slurm cluster on this machine
make test-faults  kill and resume runs at random (ROUNDS=200)
make fuzz         fuzz every parser (FUZZ_SECONDS=600 each, FUZZ_TARGETS='sgf book' for some)
make interop      check our files with other programs (RAPFI=PATH MANAGER=PATH)
make lint, format check or format the sources (F=base for some of them)
make clean        remove $(BUILD)/

Switches: DEV=1 (ccache and asserts, no link-time optimisation), SANITIZE=1 (ASan and UBSan),
WERROR=1, V=1 (show commands), BUILD=DIR, CC, CFLAGS. docs/internals/architecture.md has the other checks.
endef

help:
	@:$(info $(HELP))
