#!/usr/bin/env bash
# Kills real daemons with SIGKILL 200 times, in 20 lanes side by side, each with a folder of its own.
# Half of the kills come within 7 s of starting, so at any point between two checkpoints; the rest
# come in the first 40 ms, while a daemon is resuming or writing its first. How far behind a resume
# is counts from the tick that /status gave just before the kill. checkpoint.c has the other method.
source tests/bench/common.sh
lanes=20 kills=10

cat >"$scratch/yard.yaml" <<'WORLD'
bodies:
  - {box: [40, 1, 40], position: [0, -0.5, 0], motion: static}
  - {box: [6, 0.4, 0.4], position: [0, 0.3, -5], motion: kinematic, angular_velocity: [0, 1, 0]}
  - {box: [1, 1, 1], position: [-15, 0.5, 0], repeat: {count: [20, 1, 10], step: [1.5, 0, 1.5]}}
WORLD

sleep_up_to() {
    sleep "$((RANDOM % $1))e-3"
}

# Prints one line of JSON for each kill, once the start after it has shown what was saved.
lane() {
    local yard=$scratch/yard.yaml scratch=$scratch/lane$1 seen=0 resumed complaints
    mkdir "$scratch"
    for ((kill = 0; kill <= kills; kill += 2)); do
        start_daemon "$yard" --data "$scratch/data" --threads 1
        resumed=$(grep -oP 'resumed at tick \K[0-9]+' "$scratch/daemon.log" || echo null)
        complaints=$(grep -cE ' (warning|error) ' "$scratch/daemon.log" || true)
        ((kill == 0)) || echo "{\"seen\": $seen, \"resumed\": $resumed, \"complaints\": $complaints}"
        ((kill < kills)) || break
        until [[ -e $scratch/data/checkpoint ]]; do sleep 0.05; done
        sleep_up_to 7000
        seen=$(daemon_status | jq .tick)
        kill -KILL "$daemon"
        wait "$daemon" || true

        "$bin/orreryd" "$yard" --data "$scratch/data" --listen 127.0.0.1:0 --http 127.0.0.1:0 \
            2>"$scratch/brief.log" &
        sleep_up_to 40
        kill -KILL $!
        wait $! || true
        complaints=$(grep -cE ' (warning|error) ' "$scratch/brief.log" || true)
        echo "{\"seen\": 0, \"resumed\": 0, \"complaints\": $complaints}"
    done
    stop_daemon
}

for ((i = 0; i < lanes; i++)); do
    lane "$i" >"$scratch/$i.kills" 2>/dev/null &
done
wait
jq --slurp . "$scratch"/*.kills >"$scratch/kills.json"
figure "kills followed by a clean resume" \
    '.kills | map(select(.resumed != null and .complaints == 0)) | length' "== $((lanes * kills))"
figure "furthest behind, s (5 s, and 0.25 s for a write)" \
    '.kills | map(.seen - (.resumed // 0)) | max / 60' '<= 5.25'

need_material worlds/field.yaml
"$bin/bench_checkpoint" "$material" "$scratch/field" >"$scratch/field.json" 2>/dev/null
figure "field, 1,000 players: checkpoint on the tick, median ms" .field.median_ms '< 2'
figure "the same, longest ms" .field.longest_ms '< 2'
figure "its size, KiB" '.field.bytes / 1024'
figure "failed writes" .field.failed '== 0'
