#!/usr/bin/env bash
# The daemon's tick under a small load, and its cost when there is nothing to do. The idle figure is
# taken over ten seconds, after the world has fallen asleep.
source tests/bench/common.sh
need_material worlds/cubes901.yaml

echo "cubes901 with 64 bots, 30 s"
start_daemon "$material"
run_bots --count 64 --duration 30
stop_daemon
figure "tick rate's error, %" '(.daemon.ticks / .daemon.wall_seconds / 60 - 1) * 100 | fabs' '<= 0.1'
figure "ticks dropped" .daemon.ticks_dropped '== 0'
figure "bots that stayed" '.bots.connected - .bots.dropped' '== 64'
figure "decode errors and state mismatches" '.bots.decode_errors + .bots.state_mismatches' '== 0'
figure "bots' mean speed, m/s" .bots.speed.mean '>= 4'
figure "daemon's memory, MiB" .daemon.rss_mib '< 64'
figure "daemon's frame, p99 ms" .daemon.frame_ms.p99
figure "each client's bandwidth, kbit/s" .bots.kbit_down.mean

echo "cubes901 asleep, with no client"
start_daemon "$material"
sleep 3
daemon_status >"$scratch/before.json"
began=$EPOCHREALTIME
sleep 10
daemon_status >"$scratch/after.json"
figure "daemon, % of a core" \
    "(.after.cpu_seconds - .before.cpu_seconds) / ($EPOCHREALTIME - $began) * 100" '< 1'
figure "bodies awake" .after.bodies_awake '== 0'
