# `make test-cluster` tests --slurm against real Slurm: a private cluster of two nodes on loopback.

.PHONY: test-cluster

test-cluster:
	$(Q)scripts/setup.sh build run cluster
	$(Q)$(MAKE) --no-print-directory all
	$(Q)BUILD=$(BUILD) tests/cluster/test.sh
