#!/usr/bin/env bash
# Runs the named benchmarks, or all, from the root of the checkout. Each is a folder here with a
# run.sh. Exits 1 if any figure missed its target.
set -euo pipefail

names=("$@")
if (($# == 0)); then
    for script in tests/bench/*/run.sh; do
        names+=("$(basename "$(dirname "$script")")")
    done
fi

status=0
for name in "${names[@]}"; do
    if [[ ! -x tests/bench/$name/run.sh ]]; then
        echo "There is no benchmark \"$name\": see the folders of tests/bench." >&2
        exit 2
    fi
    printf '\n== %s\n' "$name"
    "tests/bench/$name/run.sh" || status=1
done
exit "$status"
