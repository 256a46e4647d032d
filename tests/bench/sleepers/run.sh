#!/usr/bin/env bash
# The daemon's processor time with 300 bots in the field, and again with 200,000 more sleeping
# crates 2 km away. Each run is measured once its world has settled and its bots have joined.
source tests/bench/common.sh
need_material worlds/field.yaml
seconds=${ORRERY_BENCH_SECONDS:-20}
cat "$material" - >"$scratch/larger.yaml" <<'END'
  - {box: [1100, 2, 900], position: [2500, -1, 400], motion: static}
  - {box: [0.6, 0.6, 0.6], position: [2000, 0.3, 0], repeat: {count: [500, 1, 400], step: [2, 0, 2]}}
END

# measure WORLD NAME
measure() {
    start_daemon "$1"
    until daemon_status | jq --exit-status '.tick > 60 and .bodies_awake == 0' >/dev/null; do
        sleep 0.5
    done
    run_bots --count 300 --duration $((seconds + 5)) &
    sleep 4
    daemon_status >"$scratch/$2_before.json"
    sleep "$seconds"
    daemon_status >"$scratch/$2_after.json"
    wait $!
    stop_daemon
}

# cost NAME gives the expression for its milliseconds of processor time a tick.
cost() {
    echo "((.$1_after.cpu_seconds - .$1_before.cpu_seconds) / (.$1_after.tick - .$1_before.tick) * 1e3)"
}

echo "field with 300 bots, and with ten times the sleeping bodies added out of sight"
measure "$material" usual
measure "$scratch/larger.yaml" larger
figure "bodies" .usual_after.bodies
figure "  daemon's processor time, ms a tick" "$(cost usual)"
figure "bodies" .larger_after.bodies
figure "  daemon's processor time, ms a tick" "$(cost larger)"
figure "increase, %" "($(cost larger) / $(cost usual) - 1) * 100" '< 10'
