#!/bin/sh
# How the game feels on a bad network; the methods are in feel.c and smoothing.c.
set -e
build/bin/bench_smoothing build/smoothing.svg
exec build/bin/bench_feel "${ORRERY_MATERIAL:-../shared}"
