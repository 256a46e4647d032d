#!/usr/bin/env bash
# Frame time against the number of wandering bots in the field, on a fresh daemon each time, until
# ticks are dropped by the hundred or not all can join. A frame that runs late holds several ticks.
# The stages' times are means over all frames, those of joining included.
source tests/bench/common.sh
need_material worlds/field.yaml
seconds=${ORRERY_BENCH_SECONDS:-12}

row() {
    printf '%8s %10s %10s %9s %9s %12s %8s %8s %8s %7s\n' "$@"
}

row clients 'frame p50' 'frame p99' receive physics replication dropped daemon bots MiB
row '' ms ms ms ms ms ticks cores cores ''
for count in 250 500 1000 1500 2000 3000 4000; do
    start_daemon "$material" --max-clients "$count"
    run_bots --count "$count" --speed 4 --duration $((seconds + count / 500)) >/dev/null
    stop_daemon
    # shellcheck disable=SC2016 # the variable is jq's
    mapfile -t figures < <(value '(.bots.cpu_seconds / .bots.wall_seconds) as $bots | .daemon |
        .clients_peak, .frame_ms.p50, .frame_ms.p99,
        .update_ms.mean + .receive_seconds / .frames * 1e3, .physics_ms.mean, .replication_ms.mean,
        .ticks_dropped, .cpu_seconds / .wall_seconds, $bots,
        (.rss_mib | round) | . * 100 | round / 100')
    row "${figures[@]}"
    (($(value .daemon.ticks_dropped) < 100 && $(value .daemon.clients_peak) == count)) || break
done
