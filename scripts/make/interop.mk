# `make interop RAPFI=PATH MANAGER=PATH` checks our files against Rapfi and c-gomoku-cli.

.PHONY: interop

interop: $(BUILD)/tengen
	$(Q)scripts/interop.sh $(BUILD)/tengen $(RAPFI) $(MANAGER)
