#!/usr/bin/env bash
# 300 bots that all make for one spot, so that each has more to be told than its budget holds. The
# world is the field with its spawn area drawn in, so that the crowd forms within seconds.
source tests/bench/common.sh
need_material worlds/field.yaml
sed 's/spread: [0-9]*/spread: 30/' "$material" >"$scratch/crowd.yaml"

echo "300 bots crowding one spot of the field"
start_daemon "$scratch/crowd.yaml"
run_bots --count 300 --behaviour crowd --duration "${ORRERY_BENCH_SECONDS:-60}"
stop_daemon
figure "ticks dropped" .daemon.ticks_dropped '== 0'
figure "daemon's frame, p99 ms" .daemon.frame_ms.p99 '< 16.7'
figure "bots that stayed" '.bots.connected - .bots.dropped' '== 300'
figure "decode errors and state mismatches" '.bots.decode_errors + .bots.state_mismatches' '== 0'
figure "bandwidth of the hungriest bot, kbit/s" .bots.kbit_down.max '<= 256'
figure "snapshots a second, slowest bot" .bots.snapshot_rate.min
figure "staleness within 20 m, p99 ms" .bots.stale_near_ms.p99
