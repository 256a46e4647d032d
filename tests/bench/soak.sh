#!/usr/bin/env bash
# Two daemons that share a store, and bots on lossy links.
#
#     daemon    does                                        is played by
#     touring   saves, reloads, goes round the worlds       200 churning bots; 8 that predict; 8 churning browsers;
#                                                           and 8 that follow the script of a world that has one
#     shooter   saves, reloads, loads its own world again   6 that follow its script, and predict its shared logic
#
# Six more bots travel between the two. They and the shooter's six come in pairs over ENet, WebRTC
# and a WebSocket. Memory and open files are read once a round, at the same point of it, and the last
# reading is compared with the one a third of the way in, when every pool has reached its size.
# That takes over five minutes, for which a resumed world keeps its absent players' nodes, so memory
# has a target only in a soak of 20 minutes or more. The daemons' logs are left in build/soak.
#
#     tests/bench/soak.sh [MINUTES [FOLDER OF THE PROGRAMS [BOTS]]]
source tests/bench/common.sh
seconds=$((${1:-30} * 60))
bin=${2:-$bin}
count=${3:-200}
link=(--latency 60 --jitter 20 --loss 5)
travel_period=5
((seconds >= 180)) || { echo "A round takes a minute, and the soak needs three." >&2 && exit 2; }
declare -A pids addresses urls status_addresses
# For programs built with a sanitizer. Freed memory that it holds back would look like growth.
export ASAN_OPTIONS=log_path=$scratch/sanitizer:quarantine_size_mb=16
export TSAN_OPTIONS=log_path=$scratch/sanitizer

# start NAME WORLD starts a daemon, whose files are in a folder of that name.
start() {
    local folder=$scratch/$1 fleet=(--store "$scratch/store.sqlite" --travel-key "$scratch/key")
    mkdir "$folder"
    scratch=$folder start_daemon "$2" --data "$folder/data" --module tests/bench/soak.lua \
        --web 127.0.0.1:0 "${fleet[@]}"
    pids[$1]=$daemon addresses[$1]=$game status_addresses[$1]=$http
    urls[$1]=$(grep -oP 'the web port is at \K\S+' "$folder/daemon.log")
}

# stop NAME adds that daemon's last status, its report and its exit status to the other's.
stop() {
    local status exit_status=0
    status=$(http=${status_addresses[$1]} daemon_status)
    daemon=${pids[$1]} stop_daemon || exit_status=$?
    jq "{status: $status, report: ., exit_status: $exit_status}" "$scratch/$1/daemon.json" \
        >>"$scratch/daemons"
    install -D --mode 644 "$scratch/$1/daemon.log" "build/soak/$1.log"
}

console() {
    "$bin/orreryctl" console --data "$scratch/$1/data" "${@:2}"
}

# Each web connection has a socket. They come and go meanwhile, so this takes the median of five.
read_usage() {
    for _ in 1 2 3 4 5; do
        local files=("/proc/${pids[$1]}/fd"/*)
        http=${status_addresses[$1]} daemon_status | jq "{rss_mib, connections_websocket,
            connections_webrtc, files: (${#files[@]} - .connections_websocket - .connections_webrtc)}"
        sleep 0.2
    done | jq --slurp 'sort_by(.files)[2]' >>"$scratch/$1/usage"
}

# run_players ADDRESS COUNT SECONDS [FLAG...] runs predicting bots, whose report joins the others.
run_players() {
    "$bin/orrery-bots" "$1" --count "$2" --predict "${link[@]}" --duration "${@:3}" \
        --report "$(mktemp "$scratch/players.XXXXXX")" 2>&1 | grep ' error ' || true
}

# start_pairs NAME SCRIPT starts two bots on each carrier, for the whole soak.
start_pairs() {
    run_players "${addresses[$1]}" 2 "$seconds" --script "$2" &
    run_players "${urls[$1]}" 2 "$seconds" --script "$2" &
    run_players "${urls[$1]}" 2 "$seconds" --script "$2" --no-webrtc &
}

go_round() {
    for world in server/worlds/*.yaml; do
        console touring load "$world" >/dev/null
        sleep 2
        console touring reload >/dev/null
        console shooter reload >/dev/null
        if [[ $world == */paint.yaml ]]; then
            run_players "${addresses[touring]}" 8 6 --script server/examples/painters.yaml
            console touring painted >>"$scratch/painted"
        elif [[ -f ${world%.yaml}/bots.yaml ]]; then
            run_players "${addresses[touring]}" 8 6 --script "${world%.yaml}/bots.yaml"
        else
            sleep 2
        fi
    done
    console shooter load server/worlds/shooter.yaml >/dev/null
    sleep 2
    read_usage touring
    read_usage shooter
}

logged() {
    grep -ohP "soak.lua: $1 \K.*" "$scratch"/*/daemon.log || true
}

# Each traveller's arrivals in order, and the number of journeys that the store has in the end.
list_travellers() {
    logged arrived | jq --slurp --compact-output 'group_by(.key)[] | sort_by(.ticket)' |
        while read -r arrivals; do
            "$bin/orreryctl" store export "$(jq --raw-output '.[0].key' <<<"$arrivals")" \
                --store "$scratch/store.sqlite" | jq "{arrivals: $arrivals, kept: .store.journeys}"
        done
}

head --bytes 32 /dev/urandom >"$scratch/key"
echo "{repeat: $travel_period, steps: [{at: 3, message: travel}]}" >"$scratch/travel.yaml"
start shooter shooter
start touring playground
console touring neighbour "${addresses[shooter]}" "${urls[shooter]}" >/dev/null
console shooter neighbour "${addresses[touring]}" "${urls[touring]}" >/dev/null

start_pairs shooter server/worlds/shooter/bots.yaml
start_pairs touring "$scratch/travel.yaml"
run_players "${addresses[touring]}" 8 "$seconds" &
run_players "${urls[touring]}" 4 "$seconds" --churn 0.5 &
run_players "${urls[touring]}" 4 "$seconds" --churn 0.5 --no-webrtc &
run_bots --count "$count" --duration "$seconds" --churn 5 "${link[@]}" &
bots=$!
while kill -0 "$bots" 2>/dev/null; do
    go_round
done
stop touring
stop shooter
wait

reports=$(find "$scratch" -name 'sanitizer.*' -exec cat {} +)
[[ -z $reports ]] || { echo "$reports" && missed=1; }
grep -h ' error ' "$scratch"/*/daemon.log || true
logged stayed: | sort | uniq --count
for name in touring shooter; do
    # The last round ran on after the bots had left.
    jq --slurp '.[:-1] | {early: .[length / 3 | floor], late: .[-1], all: .}' "$scratch/$name/usage" \
        >"$scratch/$name.json"
done
jq --slurp . "$scratch/daemons" >"$scratch/daemons.json"
jq --slurp . "$scratch/painted" >"$scratch/painted.json"
for report in "$scratch"/players.*; do
    [[ -s $report ]] || { echo "Some bots ended without a report." && missed=1; }
done
jq --slurp . "$scratch"/players.* >"$scratch/predicting.json"
list_travellers | jq --slurp . >"$scratch/travellers.json"

for name in touring shooter; do
    echo "$name: memory after each round, MiB: $(value "[.$name.all[].rss_mib | round | tostring] | join(\" \")")"
    figure "  readings" ".$name.all | length" '>= 2'
    [[ $(value ".$name.early") != null ]] || continue
    figure "  growth of memory beyond one huge page, %" \
        ".$name | ([.late.rss_mib - .early.rss_mib - 2, 0] | max) / .early.rss_mib * 100" \
        "$( ((seconds < 1200)) || echo '< 5')"
    figure "  growth of open files" ".$name | .late.files - .early.files" '<= 1' # a checkpoint's
    figure "  fewest players over WebRTC" "[.$name.all[].connections_webrtc] | min" '>= 2'
    figure "  fewest players over a WebSocket" "[.$name.all[].connections_websocket] | min" '>= 2'
done
figure "bots that joined" '[.bots, .predicting[] | .connected] | add'
figure "bots that failed or were dropped" '[.bots, .predicting[] | .failed + .dropped] | add' '== 0'
figure "decode errors and state mismatches" \
    '[.bots, .predicting[] | .decode_errors + .state_mismatches] | add' '== 0'
figure "rounds in which the yard was painted" '[.painted[] | select(. > 0)] | length' '> 0'
figure "travellers" '.travellers | length' '== 6'
figure "  fewest journeys of one" '[.travellers[].arrivals | length] | min' \
    ">= $((seconds * 3 / 4 / travel_period))"
figure "  journeys that failed" "$(logged stayed: | wc --lines)" '== 0'
figure "  those with an arrival missing or doubled" \
    '[.travellers[] | [.arrivals[].ticket] | select(. != [range(1; length + 1)])] | length' '== 0'
figure "  arrivals with a stale store" \
    '[.travellers[].arrivals[] | select(.stored != .ticket)] | length' '== 0'
figure "  stores that were stale in the end" \
    '[.travellers[] | select(.kept < .arrivals[-1].ticket)] | length' '== 0'
figure "script errors" '[.daemons[].report.script_errors] | add' '== 0'
figure "fewest checkpoints of a daemon" '[.daemons[].status.checkpoints] | min' '> 0'
figure "checkpoints that failed" '[.daemons[].status.checkpoint_failures] | add' '== 0'
figure "daemons that exited with an error" '[.daemons[] | select(.exit_status != 0)] | length' '== 0'
