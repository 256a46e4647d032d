#!/usr/bin/env bash
# What logic in C# costs. hooks.c and steady/Steady.cs give the methods.
source tests/bench/common.sh
source tests/bench/csharp/steady/measure.sh

command -v dotnet >/dev/null || { echo "skipped: there is no .NET SDK; ./dev csharp gets one" && exit; }
for project in empty steady; do
    DOTNET_CLI_TELEMETRY_OPTOUT=1 dotnet build tests/bench/csharp/$project --artifacts-path build/csharp \
        --disable-build-servers >"$scratch/build.log" || { cat "$scratch/build.log" && exit 1; }
done

"$bin/bench_csharp" build/csharp/bin/Empty/debug/Empty.dll >"$scratch/hooks.json"
figure "starting .NET and loading an assembly, ms" .hooks.start_ms
for hook in update update_physics update_sync update_async event; do
    figure "an empty $hook, ns" ".hooks.$hook" '< 1000'
done
figure "reading node.Position, ns" .hooks.api_call
figure "exceptions meanwhile" .hooks.errors '== 0'

measure_steady_frames --threads 2
figure "events in 200 steady frames with 8 players" .steady.events
figure "bytes that they allocate in .NET" .steady.bytes '== 0'
measure_steady_frames --threads 2 --data "$scratch/data"
figure "and with --data, where System.Text.Json writes Saved" .steady.bytes
