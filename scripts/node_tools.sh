#!/usr/bin/env bash
# Installs what package-lock.json names into node_modules/, unless that is there already.
set -euo pipefail
cd "$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"

cmp --silent package-lock.json node_modules/package-lock.json && exit
npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --cache "${SPRAWL_ENV:-.env}/npm"
cp package-lock.json node_modules/
