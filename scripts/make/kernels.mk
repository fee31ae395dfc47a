# `make check-kernels` compares the network's bits on every instruction set here, and on Arm under qemu-user.

KERNEL_SOURCES := tests/kernels/main.c base/random.c base/maths.c base/pages.c $(wildcard engine/eval/*.c engine/rules/*.c)

.PHONY: check-kernels

$(BUILD)/kernels-here: $(call objects_of,tests/kernels/main.c) $(LIBRARY)
	$(link_program)

$(BUILD)/kernels-arm: $(KERNEL_SOURCES) $(BUILD)/generated/shape_tables.c $(wildcard engine/eval/*.h)
	$(call announce,link)
	$(Q)aarch64-linux-gnu-gcc -std=c17 -D_GNU_SOURCE -I. -fopenmp-simd $(WARNINGS) -O1 -static $(filter %.c,$^) -lm -o $@

check-kernels: $(BUILD)/kernels-here $(BUILD)/kernels-arm
	$(Q)$(BUILD)/kernels-here >$(BUILD)/kernels-here.txt
	$(Q)qemu-aarch64 $(BUILD)/kernels-arm >$(BUILD)/kernels-arm.txt
	$(Q)cmp $(BUILD)/kernels-here.txt $(BUILD)/kernels-arm.txt
