#!/usr/bin/env bash
# 200 churning bots on a lossy link, while the daemon saves, reloads its logic and goes round the
# bundled worlds. Memory and open files are read once a round, at the same point of it, and the last
# reading is compared with the one a third of the way in, when every pool has reached its size.
#
#     tests/bench/soak.sh [MINUTES [FOLDER OF THE PROGRAMS [BOTS]]]
source tests/bench/common.sh
seconds=$((${1:-30} * 60))
bin=${2:-$bin}
count=${3:-200}

console() {
    "$bin/orreryctl" console --data "$scratch/data" "$@" >/dev/null
}

read_usage() {
    local files=("/proc/$daemon/fd"/*)
    daemon_status | jq --compact-output "{rss_mib, files: ${#files[@]}}" >>"$scratch/usage"
}

go_round() {
    for world in server/worlds/*.yaml; do
        sleep 5
        console load "$world"
        sleep 5
        console reload
    done
    sleep 2
    read_usage
}

start_daemon playground --data "$scratch/data"
run_bots --count "$count" --duration "$seconds" --churn 5 --latency 60 --jitter 20 --loss 5 &
bots=$!
while kill -0 "$bots" 2>/dev/null; do
    go_round
done
daemon_status >"$scratch/status.json"
stop_daemon
# The last round ran on after the bots had left.
jq --slurp '.[:-1] | {early: .[length / 3 | floor], late: .[-1], all: .}' "$scratch/usage" \
    >"$scratch/usage.json"

echo "memory after each round, MiB: $(value '[.usage.all[].rss_mib | round | tostring] | join(" ")')"
figure "growth of memory, %" '(.usage.late.rss_mib / .usage.early.rss_mib - 1) * 100' '< 5'
figure "growth of open files" '.usage.late.files - .usage.early.files' '<= 1' # a checkpoint's
figure "bots that joined" .bots.connected
figure "bots that failed or were dropped" '.bots.failed + .bots.dropped' '== 0'
figure "decode errors and state mismatches" '.bots.decode_errors + .bots.state_mismatches' '== 0'
figure "script errors" .daemon.script_errors '== 0'
figure "checkpoints" .status.checkpoints '> 0'
figure "checkpoints that failed" .status.checkpoint_failures '== 0'
