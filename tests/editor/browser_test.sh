#!/usr/bin/env bash
# browser_test.sh PROGRAM FOLDER: drives the editor in Chromium, and leaves screenshots in the folder.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."

skip() { echo "Skipped: $1"; exit 77; }
browser="$(type -P "${SPRAWL_BROWSER:-chromium}" || type -P chromium-browser || type -P google-chrome)" ||
    skip "there is no chromium on PATH, and SPRAWL_BROWSER names no other"
type -P npm >/dev/null || skip "there is no npm to fetch the browser's driver with"

scripts/node_tools.sh
SPRAWL_PROGRAM="$1" SPRAWL_SCREENSHOTS="$2" SPRAWL_BROWSER="$browser" exec node --test-reporter=spec tests/editor/browser_test.js
