#!/bin/sh
# Stands in for rustc on this repository's own crates, and adds the counters that guide libFuzzer.
# A build script is not linked with libFuzzer.
[ "${CARGO_CRATE_NAME:-}" != build_script_build ] || exec "$@"
exec "$@" -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table
