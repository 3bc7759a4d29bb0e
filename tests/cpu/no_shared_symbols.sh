#!/usr/bin/env bash
# Usage: no_shared_symbols.sh OBJECT...
# Fails if an object built for a wide instruction set has a function that the linker could hand to other code: a weak
# one whose name does not carry that instruction set.
set -euo pipefail
symbols=$(nm --demangle --no-recurse-limit --defined-only "$@")
grep -q 'Kernels$' <<<"$symbols"
if grep ' W ' <<<"$symbols" | grep -v 'xsimd::.*avx'; then
  echo "these would be shared between instruction sets" >&2
  exit 1
fi
