# shellcheck shell=bash disable=SC2154
# For a script that has sourced common.sh, and has built Steady.dll into build/csharp.

# measure_steady_frames FLAG... leaves what Steady.cs prints in steady.json.
measure_steady_frames() {
    cp -rT build/csharp/bin/Steady/debug "$scratch/steady"
    cp tests/bench/csharp/steady/world.yaml "$scratch/steady"
    start_daemon "$scratch/steady/world.yaml" "$@"
    "$bin/orrery-bots" "$game" --count 8 --duration 60 >/dev/null 2>&1 &
    local bots=$!
    until grep -oP '\{"frames".*' "$scratch/daemon.log" >"$scratch/steady.json"; do
        kill -0 "$bots" 2>/dev/null || { cat "$scratch/daemon.log" >&2 && exit 1; }
        sleep 0.2
    done
    kill "$bots"
    stop_daemon
}
