#!/usr/bin/env bash
# 200 churning bots on a lossy link, while the daemon saves, reloads its logic and goes round the
# bundled worlds. Eight more bots predict, as players do, and eight come to paint. Memory and open
# files are read once a round, at the same point of it, and the last reading is compared with the
# one a third of the way in, when every pool has reached its size.
#
#     tests/bench/soak.sh [MINUTES [FOLDER OF THE PROGRAMS [BOTS]]]
source tests/bench/common.sh
seconds=$((${1:-30} * 60))
bin=${2:-$bin}
count=${3:-200}
link=(--latency 60 --jitter 20 --loss 5)
# For programs built with a sanitizer. Freed memory that it holds back would look like growth.
export ASAN_OPTIONS=log_path=$scratch/sanitizer:quarantine_size_mb=16
export TSAN_OPTIONS=log_path=$scratch/sanitizer

console() {
    "$bin/orreryctl" console --data "$scratch/data" "$@"
}

read_usage() {
    local files=("/proc/$daemon/fd"/*)
    daemon_status | jq --compact-output "{rss_mib, files: ${#files[@]}}" >>"$scratch/usage"
}

# run_players SECONDS [FLAG...] runs predicting bots, and adds their report to the others.
run_players() {
    "$bin/orrery-bots" "$game" --count 8 --predict "${link[@]}" --duration "$@" \
        --report "$scratch/players.$1" 2>&1 | grep ' error ' || true
    cat "$scratch/players.$1" >>"$scratch/players"
}

go_round() {
    for world in server/worlds/*.yaml; do
        console load "$world" >/dev/null
        sleep 5
        console reload >/dev/null
        if [[ $world == */paint.yaml ]]; then
            run_players 8 --script server/examples/painters.yaml
            console painted >>"$scratch/painted"
        else
            sleep 5
        fi
    done
    sleep 2
    read_usage
}

start_daemon playground --data "$scratch/data" --module tests/bench/soak.lua
run_players "$seconds" &
run_bots --count "$count" --duration "$seconds" --churn 5 "${link[@]}" &
bots=$!
while kill -0 "$bots" 2>/dev/null; do
    go_round
done
daemon_status >"$scratch/status.json"
stop_daemon && exit_status=0 || exit_status=$?
wait
reports=$(find "$scratch" -name 'sanitizer.*' -exec cat {} +)
[[ -z $reports ]] || { echo "$reports" && missed=1; }
# The last round ran on after the bots had left.
jq --slurp '.[:-1] | {early: .[length / 3 | floor], late: .[-1], all: .}' "$scratch/usage" \
    >"$scratch/usage.json"
jq --slurp . "$scratch/painted" >"$scratch/painted.json"
jq --slurp . "$scratch/players" >"$scratch/players.json"

echo "memory after each round, MiB: $(value '[.usage.all[].rss_mib | round | tostring] | join(" ")')"
figure "growth of memory, %" '(.usage.late.rss_mib / .usage.early.rss_mib - 1) * 100' '< 5'
figure "growth of open files" '.usage.late.files - .usage.early.files' '<= 1' # a checkpoint's
figure "bots that joined" .bots.connected
figure "bots that failed or were dropped" '[.bots, .players[] | .failed + .dropped] | add' '== 0'
figure "decode errors and state mismatches" \
    '[.bots, .players[] | .decode_errors + .state_mismatches] | add' '== 0'
figure "rounds in which the yard was painted" '[.painted[] | select(. > 0)] | length' '> 0'
figure "script errors" .daemon.script_errors '== 0'
figure "checkpoints" .status.checkpoints '> 0'
figure "checkpoints that failed" .status.checkpoint_failures '== 0'
figure "the daemon's exit status" "$exit_status" '== 0'
