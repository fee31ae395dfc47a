# Checks the shipped proofs, or with PROOF_BYTES only those files that are smaller than that.

.PHONY: check-proofs
check-proofs: all
	$(Q)find data/proofs -name '*.proof' $(if $(PROOF_BYTES),-size -$(PROOF_BYTES)c) | sort | xargs $(BUILD)/tengen proof check
