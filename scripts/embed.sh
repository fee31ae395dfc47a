#!/bin/sh
# Prints assembly that links FILE into a program under the names that base/asset.h expects.
# Usage: embed.sh FILE
set -eu

name=asset_$(printf %s "$1" | tr -c 'A-Za-z0-9' _)
cat <<END
    .section .rodata
    .global $name, ${name}_size
    .balign 64
$name:
    .incbin "$1"
1:  .byte 0
    .balign 8
${name}_size:
    .quad 1b - $name
    .section .note.GNU-stack, "", %progbits
END
