# `make check` runs the tests and installs nothing. T=tests/base (folders or files) builds and runs only
# those; TEST_FLAGS go to Criterion, for example TEST_FLAGS="--filter 'buffer/*'".
# Each tests/programs/NAME.c is a program for tests to start, such as a mock engine.

T ?= tests
TEST_PROGRAM_SOURCES := $(wildcard tests/programs/*.c)
TEST_SOURCES := $(filter-out tests/programs/% tests/fuzz/% tests/threads/% tests/kernels/%,$(call sources_in,$(T) tests/support))
TEST_OBJECTS := $(call objects_of,$(TEST_SOURCES))
TEST_PROGRAMS := $(TEST_PROGRAM_SOURCES:tests/programs/%.c=$(BUILD)/test-programs/%)
TESTED_CLI_OBJECTS := $(filter-out %/cli/main.o,$(CLI_OBJECTS))

.PHONY: check check-programs check-report check-manual

# Criterion's macros are slow to optimise, and the tests' own code needs no speed. Asserts stay on.
$(BUILD)/obj/tests/%.o: private override CFLAGS += -O0 -fno-lto -UNDEBUG $(if $(SANITIZE),-DSANITIZED)

$(BUILD)/tests.txt: FORCE
	$(call remember,$(TEST_OBJECTS))

$(BUILD)/tengen-tests: $(TEST_OBJECTS) $(TESTED_CLI_OBJECTS) $(LIBRARY) $(BUILD)/tests.txt
	$(call link_program,$(shell $(PKG_CONFIG) --libs criterion))

$(TEST_PROGRAMS): $(BUILD)/test-programs/%: $(BUILD)/obj/tests/programs/%.o $(LIBRARY)
	$(link_program)

check-programs: all $(TEST_PROGRAMS) $(BUILD)/tengen-tests

# A test warns when optional data is absent, and Criterion would count that as a failure.
# A leak is found after its test has passed, and Criterion then notices only a crash.
# Up to LLVM 16, watching __tls_get_addr now and then crashes LeakSanitizer under a current glibc.
check: check-programs
	$(if $(SANITIZE),ASAN_OPTIONS=abort_on_error=1:intercept_tls_get_addr=0 )$(BUILD)/tengen-tests --ignore-warnings $(TEST_FLAGS)

# Lints the pages' JavaScript, and tests the report and the live board in headless Chromium.
check-report: all
	$(Q)tests/browser/run.sh $(BUILD)/tengen

# Runs the commands of the manual's task pages.
check-manual: all
	$(Q)BUILD=$(BUILD) tests/manual/test.sh
