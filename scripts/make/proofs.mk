# Checks the shipped proofs, the smallest first. With PROOF_SECONDS, it begins no more of them after so long.

.PHONY: check-proofs
check-proofs: all
	$(Q)started=$$(date +%s); for proof in $$(ls -Sr data/proofs/*.proof); do \
		$(if $(PROOF_SECONDS),[ $$(($$(date +%s) - started)) -lt $(PROOF_SECONDS) ] || { echo "No time for $$proof"; continue; };) \
		$(BUILD)/tengen proof check --quiet $$proof || exit; \
	done
