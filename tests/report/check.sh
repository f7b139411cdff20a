#!/usr/bin/env bash
# Lints and type-checks the report's page, and tests it in Chromium. Needs Node.js 20 and `chromium` on the PATH.
# CHROMIUM names another browser, ZOPT another build of the command, and SCREENSHOTS a folder for pictures.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

npm ci --silent --no-audit --no-fund
npx biome ci --error-on-warnings --config-path . . ../../rust/sim/src/report/page
npx tsc
if [[ -z ${ZOPT:-} ]]; then
    cargo build --quiet --locked
    ZOPT=${CARGO_TARGET_DIR:-../../target}/debug/zopt
fi
ZOPT=$ZOPT node --test-reporter=spec report.test.js
