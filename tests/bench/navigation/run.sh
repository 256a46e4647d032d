#!/usr/bin/env bash
# 200 characters on the reference level, each sent somewhere new every second. The figure is the
# whole frame on one thread: logic, steering, routes, and the characters' physics.
source tests/bench/common.sh
need_material models/nav_test.obj

cat >"$scratch/crowd.yaml" <<END
logic: $PWD/tests/bench/navigation/crowd.lua
bodies:
  - {mesh: "$(realpath "$material")"}
  - {name: walker, capsule: {radius: 0.35, length: 1.1}, mass: 80, position: [-8, -1.3, -20],
     repeat: {count: [20, 1, 10], step: [1, 0, 0.8]}}
END
"$bin/orreryctl" simulate "$scratch/crowd.yaml" --ticks 1800 --threads 1 >"$scratch/run.json"
figure "200 walking characters, mean ms a frame" .run.frame_ms.mean '< 2'
figure "and p99" .run.frame_ms.p99
figure "characters that are moving at the end" .run.awake_bodies '>= 190'
figure "script errors" .run.script_errors '== 0'
