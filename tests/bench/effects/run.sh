#!/bin/sh
# What preparing heavy effects, and running particles, costs the client's main thread.
set -eu
if [ ! -x build/bin/bench_effects ]; then
    echo "skipped: the client is not built"
elif [ -n "${DISPLAY:-}" ]; then
    exec build/bin/bench_effects
else
    exec xvfb-run --auto-servernum build/bin/bench_effects
fi
