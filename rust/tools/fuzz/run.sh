#!/usr/bin/env bash
# `rust/tools/fuzz/run.sh HARNESS [SECONDS] [LIBFUZZER_FLAG...]` fuzzes one harness, on Linux. docs/contributors/testing.md says more.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."

export ZOPT_HARNESS=${1:?name a harness, as in: rust/tools/fuzz/run.sh calls 600}
export ZOPT_CORPUS=target/fuzz/$ZOPT_HARNESS

# The dev profile has overflow checks and debug assertions.
RUSTC_WORKSPACE_WRAPPER=$PWD/rust/tools/fuzz/libfuzzer/instrument.sh \
    cargo build --package zopt-libfuzzer --example libfuzzer --target-dir target
exec target/debug/examples/libfuzzer "$ZOPT_CORPUS" -artifact_prefix="$ZOPT_CORPUS-" -max_total_time="${2:-600}" \
    -timeout=20 -malloc_limit_mb=256 -rss_limit_mb=2048 -print_final_stats=1 "${@:3}"
