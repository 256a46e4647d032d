#!/usr/bin/env bash
# How far real clients' music is from the daemon's timeline. listen.py gives the method.
source tests/bench/common.sh
if [[ ! -x $bin/orrery ]] || ! command -v xvfb-run >/dev/null; then
    echo "skipped: this needs the client and xvfb-run"
    exit
fi
xvfb-run --auto-servernum python3 tests/bench/music/listen.py "$bin" "$scratch" >"$scratch/run.out"
mv "$scratch/run.out" "$scratch/run.json"
figure "first client's music from the timeline, p99 ms" .run.first.p99_ms '< 50'
figure "and median" .run.first.median_ms
figure "late joiner at 150 ms round trip, p99 ms" .run.late.p99_ms '< 50'
figure "and median" .run.late.median_ms
figure "between the two, p99 ms" .run.between.p99_ms '< 50'
figure "seconds for which both were heard" .run.between.seconds '> 3'
