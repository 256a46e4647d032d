#!/usr/bin/env bash
# The snapshot codec on the motion of our own worlds; the method is in motion.c.
source tests/bench/common.sh
"$bin/bench_motion" playground
"$bin/bench_motion" arena
need_material worlds/cubes901.yaml
"$bin/bench_motion" "$material" --players 4
need_material worlds/field.yaml
"$bin/bench_motion" "$material" --players 200
"$bin/bench_motion" "$material" --players 1000 --ticks 300
