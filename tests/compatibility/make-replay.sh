#!/usr/bin/env bash
# Plays a game from a pipe and saves it as version-1.replay. Don't run this once version 1 is released.
set -euo pipefail
cd "$(dirname "$0")/../.."

moves() {
  echo keep
  # A line that fits no option is ignored, so one round of them serves every turn.
  for _ in $(seq 60); do printf '%s\n' mountain cinder dart 1 '1>1' 1 pass; done
}
moves | cargo run -q -- play tests/table-set/darts.dck tests/table-set/medley.dck --cards tests/table-set \
  --seed 1 --first you --save tests/compatibility/version-1.replay >/dev/null
grep '"ending"' tests/compatibility/version-1.replay
