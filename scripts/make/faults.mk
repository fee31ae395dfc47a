# `make test-faults` kills and damages runs, and checks that they recover. ROUNDS and SEED vary it.

ROUNDS ?= 200
SEED ?= 1

.PHONY: test-faults

test-faults: all
	BUILD=$(BUILD) tests/faults.sh $(ROUNDS) $(SEED)
