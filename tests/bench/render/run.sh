#!/bin/sh
# How long the client takes to prepare a crowded frame.
set -eu
if [ -x build/bin/bench_render ]; then
    exec build/bin/bench_render
fi
echo "skipped: the client is not built"
