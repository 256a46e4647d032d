#!/usr/bin/env bash
# The daemon and its players in two network namespaces, between which the kernel drops 5% of the
# packets each way. A short cut must cost nobody their place. After a long one, the daemon must have
# given everyone up, and new bots must play. A client of the library must come back from both.
if [[ ${1:-} != --inside ]]; then
    exec unshare --user --map-root-user --net "$0" --inside
fi
source tests/bench/common.sh
PATH=$PATH:/usr/sbin
listen=10.0.0.1
count=64

make_network() {
    unshare --net sleep infinity &
    local holder=$!
    until [[ $(readlink "/proc/$holder/ns/net") != "$(readlink /proc/self/ns/net)" ]]; do
        sleep 0.05
    done
    afar=(nsenter --target "$holder" --net)
    ip link set lo up
    ip link add near up type veth peer name far netns "$holder"
    ip address add "$listen/24" dev near
    "${afar[@]}" ip address add 10.0.0.2/24 dev far
    "${afar[@]}" ip link set far up
}

# lose PERCENT. Packets are dropped as they arrive, since a sender would be told of its own drops.
lose() {
    local rules="flush ruleset; table ip cable { chain in { type filter hook input priority 0;
        meta l4proto udp numgen random mod 100 >= $((100 - $1)) counter drop; }; }"
    nft "$rules"
    "${afar[@]}" nft "$rules"
}

cut_for() {
    lose 100
    sleep "$1"
    daemon_status >"$scratch/cut_$1.json"
    lose 5
}

# play NAME SECONDS starts bots, whose report is then .NAME.
play() {
    "${afar[@]}" "$bin/orrery-bots" "$game" --count "$count" --duration "$2" \
        --report "$scratch/$1.json" &>/dev/null &
    bots=$!
}

make_network
lose 5
start_daemon playground --data "$scratch/data"
"${afar[@]}" build/examples/viewer "$game" 2>/dev/null &

play short 25
sleep 10
cut_for 5
wait "$bots" || true

play long 25
sleep 5
cut_for 15
wait "$bots" || true

play after 15
wait "$bots" || true
nft --json list ruleset | jq '[.. | .counter? // empty][0]' >"$scratch/lost.json"
stop_daemon
grep --count ' is back from ' "$scratch/daemon.log" >"$scratch/returns.json" || true

figure "players at the end of a cut of 5 s" .cut_5.clients "== $count + 1"
figure "bots that failed or were dropped by it" '.short.failed + .short.dropped' '== 0'
figure "players at the end of a cut of 15 s" .cut_15.clients '== 0'
figure "bots that noticed it" .long.dropped "== $count"
figure "returns of the library's client, one for each cut" .returns '== 2'
figure "packets to the daemon that were dropped since" .lost.packets '> 0'
figure "bots that played since" '.after.connected - .after.dropped' "== $count"
figure "their snapshots a second, of 30" .after.snapshot_rate.mean
figure "their starved frames, %" .after.starved_pct
figure "decode errors and state mismatches" \
    '[.short, .long, .after | .decode_errors + .state_mismatches] | add' '== 0'
