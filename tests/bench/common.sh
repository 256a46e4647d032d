# shellcheck shell=bash
# What the benchmark scripts share. Source it from the root of the checkout. A script then exits 1
# if any of its figures missed its target.
set -euo pipefail

bin=build/bin
scratch=$(mktemp -d)
missed=0

finish() {
    local status=$?
    jobs -pr | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
    exit $((status ? status : missed))
}
trap finish EXIT

# need_material NAME sets $material to the path of that reference file, or skips the benchmark.
need_material() {
    material=${ORRERY_MATERIAL:-../shared}/$1
    [[ -e $material ]] || { echo "skipped: $material is absent" && exit; }
}

# start_daemon WORLD [FLAG...] starts one on free loopback ports, and sets $game, $http and $daemon.
# With $listen set, players connect to that address instead.
start_daemon() {
    : >"$scratch/daemon.log"
    "$bin/orreryd" "$@" --listen "${listen:-127.0.0.1}:0" --http 127.0.0.1:0 \
        --report "$scratch/daemon.json" 2>>"$scratch/daemon.log" &
    daemon=$!
    until game=$(grep -oP 'listening on \K[0-9.:]+' "$scratch/daemon.log"); do
        kill -0 "$daemon" 2>/dev/null || { cat "$scratch/daemon.log" >&2 && exit 1; }
        sleep 0.05
    done
    http=$(grep -oP 'serving HTTP on \K[0-9.:]+' "$scratch/daemon.log")
}

stop_daemon() {
    kill "$daemon"
    wait "$daemon"
}

daemon_status() {
    curl --silent --fail --noproxy '*' "http://$http/status"
}

# run_bots FLAG... runs bots against the daemon. Their faults show in their report.
run_bots() {
    "$bin/orrery-bots" "$game" --status "$http" --report "$scratch/bots.json" "$@" \
        >/dev/null 2>"$scratch/bots.log" || true
    grep -E ' (warning|error) ' "$scratch/bots.log" || true
}

# value EXPRESSION evaluates jq over the scratch folder's JSON files: .daemon.ticks, .bots.dropped.
value() {
    jq --null-input "reduce inputs as \$file ({};
        .[input_filename | split(\"/\")[-1] | rtrimstr(\".json\")] = \$file) | $1" "$scratch"/*.json
}

# figure NAME EXPRESSION [TARGET] prints a figure, and beside it a target such as '< 64'.
figure() {
    local number verdict=
    number=$(value "$2")
    if [[ ${3:-} ]]; then
        verdict="target $3"
        if [[ $number == null || $(jq --null-input "$number $3") != true ]]; then
            verdict+="  MISSED"
            missed=1
        fi
    fi
    printf '%-56s %10.5g  %s\n' "$1" "${number/null/nan}" "$verdict"
}
