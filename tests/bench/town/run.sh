#!/usr/bin/env bash
# How many full clients one core holds in town, beside the last release. The daemon has the first
# core and today's bots have the second. Each count runs on a fresh daemon, whose figures are taken
# over a window that opens once all have joined; the bots' figures include the joining. The most that
# are held is found by bisection, to within STEP.
#
# Clients are held if each gets 19 snapshots a second, bodies within 20 m are at most 100 ms stale
# (p99) by the bots' count and by the daemon's, 99% of frames take under a tick, and the bots move at
# 4.5 m/s. The release counts neither unnoticed motion nor receiving, which is in its favour.
source tests/bench/common.sh
need_material worlds/town.yaml
need_release
seconds=${ORRERY_BENCH_SECONDS:-8}
bots_bin=$bin
STEP=25
joins=250 # a second; the release sends each the whole level, and cannot take 10

# Prints the daemon's counters as JSON.
sample() {
    curl --silent --fail --noproxy '*' "http://$http/metrics" |
        awk -v now="$EPOCHREALTIME" -v cpu="$(awk '{ print $14 + $15 }' "/proc/$daemon/stat")" '
            /^orrery_frame_seconds_bucket.le="0.01[67]/ { timely = $2 }
            /^orrery_frame_seconds_count/ { frames = $2 }
            /^orrery_frame_seconds_sum/ { work = $2 }
            /^orrery_network_bytes_total.*"out"/ { bytes = $2 }
            END { printf "{\"time\":%s,\"cpu\":%s,\"timely\":%s,\"frames\":%s,\"work\":%s,\"bytes\":%s}\n",
                now, cpu / 100, timely, frames, work, bytes }'
}

# play COUNT THREADS [FLAG...] leaves its figures in run.json. With one thread, each side is pinned.
play() {
    local count=$1 threads=$2 ramp=$((1 + $1 / joins))
    start_daemon "$material" --max-clients "$count" --threads "$threads" "${@:3}"
    ((threads > 1)) || taskset --all-tasks --pid --cpu-list 0 "$daemon" >/dev/null
    (
        if ((threads > 1)); then
            chrt --idle --pid 0 "$BASHPID"
        else
            taskset --pid --cpu-list 1 "$BASHPID" >/dev/null
        fi
        run_bots --full --count "$count" --ramp "$ramp" --duration $((ramp + seconds + 3)) >/dev/null
    ) &
    sleep $((ramp + 2))
    sample >"$scratch/first.json"
    sleep "$seconds"
    sample >"$scratch/last.json"
    wait $!
    stop_daemon
    # shellcheck disable=SC2016 # the variables are jq's
    value '.first as $first | (.last | with_entries(.value -= $first[.key])) as $window |
        .bots.count as $count | {
            $count, cores: ($window.cpu / $window.time),
            frame: ($window.work / $window.frames * 1e3),
            late: (100 - 100 * $window.timely / $window.frames),
            kbit: ($window.bytes * 8e-3 / $window.time / $count), rate: .bots.snapshot_rate.min,
            near: ([.bots, .daemon | .stale_near_ms.p99] | max),
            far: ([.bots, .daemon | .stale_far_ms.p99] | max), speed: .bots.speed.mean,
            bots: (.bots.cpu_seconds / .bots.wall_seconds),
            stayed: (.bots | .connected - .dropped == $count and .decode_errors + .state_mismatches == 0)
        } | .held = (.stayed and .rate >= 19 and .near <= 100 and .late < 1 and .speed >= 4.5)' \
        >"$scratch/run"
    mv "$scratch/run" "$scratch/run.json"
}

row() {
    printf '%8s %7s %9s %7s %7s %10s %8s %7s %6s %6s %6s\n' "$@"
}

try() {
    play "$1" 1
    # shellcheck disable=SC2046 # one word for each column
    row $(value '.run | (.count, .cores, .frame, .late, .kbit, .rate, .near, .far, .speed, .bots |
        . * 100 | round / 100), .held')
    [[ $(value .run.held) == true ]]
}

# survey COUNT starts from the guess that so many are too many, and doubles that if they are not.
survey() {
    row clients cores 'frame ms' 'late %' kbit/s snapshots 'near ms' 'far ms' m/s bots held
    local held=0 broken=$1 count
    try 150 && held=150 || broken=150
    cp "$scratch/run.json" "$scratch/few.json"
    while ((broken - held > STEP)); do
        count=$(((held + broken) / 2))
        count=$((count - count % STEP))
        if try "$count"; then held=$count; else broken=$count; fi
    done
    if ((broken == $1)) && try "$1"; then
        survey $((2 * $1))
        return
    fi
    echo "$held" >"$scratch/held.json"
}

echo "town with full bots, one core: release 0.1.0"
joins=9 bin=$release/build/bin survey 700
mkdir "$scratch/release"
mv "$scratch"/*.json "$scratch/release"
echo "today"
survey 1400
figure "clients held" .held ">= 3 * $(value .held "$scratch/release")"
figure "150 clients: cores" .few.cores "<= $(value '.few.cores / 3 * 1000 | round / 1000' "$scratch/release")"
figure "150 clients: kbit/s each" .few.kbit '< 48'
rm -r "$scratch/release"

# With two threads the bots run only on a core that the daemon leaves idle. What is serial is all of
# a frame's stages, and the receiving between them, outside the loops that the workers share.
count=$(value '[.held, 150] | max')
echo "$count clients on one thread and on two"
play "$count" 1
cp "$scratch/run.json" "$scratch/one.json"
play "$count" 2
cp "$scratch/run.json" "$scratch/two.json"
play "$count" 2 --trace "$scratch/trace"
jq --argjson seconds "$seconds" '[.[] | select(.ph == "X" and .tid == 1)] |
    (map(.ts) | max - 1.5e6) as $to | map(select(.ts < $to and .ts > $to - ($seconds - 1) * 1e6)) |
    def total(names): map(select(.name | IN(names)).dur) | add / 1e3;
    (total("Update", "Render", "Swap", "Between frames") - total("parallel")) /
        (map(select(.name == "Update")) | length)' "$scratch/trace" >"$scratch/serial.json"
figure "a frame on one thread, mean ms" .one.frame
figure "its serial part, from a trace of two threads, ms" .serial
figure "serial share, %" '100 * .serial / .one.frame' '< 20'
figure "two threads over one" '.one.frame / .two.frame' '>= 1.6'
for cores in 8 16; do
    figure "an estimate for $cores cores, in clients" \
        "$count / (.serial / .one.frame + (1 - .serial / .one.frame) / $cores) | round"
done
