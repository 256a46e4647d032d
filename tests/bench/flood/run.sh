#!/usr/bin/env bash
# 64 bots play on a daemon of our own while flood.c sends it junk over loopback. The bots must stay,
# no tick may be dropped, and the daemon's memory, read before and after, must stay flat.
#
#     tests/bench/flood/run.sh [WORLD]
set -euo pipefail
bin=build/bin
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

logged_address() {
    for _ in {1..300}; do
        grep -oP "$1 \K127\.0\.0\.1:[0-9]+" "$scratch/daemon.log" && return
        sleep 0.1
    done
    cat "$scratch/daemon.log" >&2
    return 1
}

status() {
    curl --silent --fail --noproxy '*' "http://$http/status"
}

$bin/orreryd "${1:-playground}" --listen 127.0.0.1:0 --http 127.0.0.1:0 2>"$scratch/daemon.log" &
started+=($!)
http=$(logged_address 'serving HTTP on')
game=$(logged_address 'listening on')

$bin/orrery-bots "$game" --count 64 --duration 22 --report "$scratch/bots.json" >/dev/null 2>&1 &
bots=$!
started+=("$bots")
sleep 8
before=$(status)
flood=$($bin/bench_flood "${game#*:}")
after=$(status)
wait "$bots" || true

jq --null-input --raw-output --argjson before "$before" --argjson after "$after" \
    --argjson flood "$flood" --slurpfile reports "$scratch/bots.json" '
    def grew(key): $after[key] - $before[key];
    def row(name; value; target; met):
        "\(name): \(value * 100 | round / 100) (target \(target))\(if met then "" else "  MISSED" end)";
    $reports[0] as $bots | ($flood.sent / $flood.seconds / 1000 | round) as $rate |
    row("thousands of junk datagrams a second"; $rate; "50"; $rate >= 50),
    row("bots that stayed"; $bots.connected - $bots.dropped; "64"; $bots.connected - $bots.dropped == 64),
    row("ticks dropped"; grew("ticks_dropped"); "0"; grew("ticks_dropped") == 0),
    row("growth of memory, MiB"; grew("rss_mib"); "under 1"; grew("rss_mib") < 1),
    "datagrams rejected: \(grew("datagrams_rejected")) of \($flood.sent); knocks are answered instead",
    "daemon, % of a core: \(grew("cpu_seconds") / $flood.seconds * 100 | round)"' | tee "$scratch/result"
! grep --quiet MISSED "$scratch/result"
