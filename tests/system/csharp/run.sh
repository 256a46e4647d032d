#!/usr/bin/env bash
# Lints and builds all the C#, and runs both ends against build/bin, from the root of the checkout.
source tests/bench/common.sh
source tests/bench/csharp/steady/measure.sh

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1
built=$PWD/build/csharp
library=$PWD/build/client/library
probe=$scratch/probe
hill="$scratch/a gäme"
strict=(--verbosity quiet -warnaserror -p:AnalysisLevel=8-recommended -p:EnforceCodeStyleInBuild=true)

# expect WHAT COMMAND...
expect() {
    if ! "${@:2}" >"$scratch/output.log" 2>&1; then
        echo "FAILED: $1" && tail -n 40 "$scratch"/*.log && exit 1
    fi
    echo "ok: $1"
}

eventually() {
    local deadline=$((SECONDS + 30))
    while ((SECONDS < deadline)); do
        "$@" && return
        sleep 0.1
    done
    return 1
}

# says PATTERN COMMAND...: whether it writes that, whatever its status.
says() {
    local output
    output=$("${@:2}" 2>&1) || true
    echo "$output"
    grep -qP -- "$1" <<<"$output"
}

console() {
    "$bin/orreryctl" console --console "$scratch/console" "$@"
}

start() {
    start_daemon "$@" --console "$scratch/console"
}

# logged COUNT PATTERN
logged() {
    [[ $(grep -cP -- "$2" "$scratch/daemon.log") == "$1" ]]
}

has_errors() {
    daemon_status | jq --exit-status ".script_errors > $1"
}

# compiles HEADER FILE
compiles() {
    grep -q 'sizeof(orr_world_settings)' "$2" && cc -fsyntax-only -Ishared/include -include "$1" "$2"
}

# all_used FOLDER HEADER...: C# cannot call the variadic functions, and the bridge stands in for them.
all_used() {
    local names
    names=$(grep -hoP '^ORR_API [^(]*\b\Korr_\w+(?=\((?!.*\.\.\.))' "${@:2}"
        grep -hoP '^ +ORR_(CLIENT_)?EVENT_\K(?!TYPE_COUNT)\w+' "${@:2}" | sed -E 's/([A-Z])([A-Z]*)_?/\1\L\2/g; s/^/EventType./')
    for name in $names; do
        grep -rqE --include='*.cs' --exclude-dir=obj "$name\b" "$1" || { echo "$1 lacks $name" && return 1; }
    done
}

check_sources() {
    local headers=shared/include/orrery daemon_headers
    mapfile -t daemon_headers < <(find $headers -name '*.h' ! -name client.h ! -name effect.h)
    expect "the format" dotnet format whitespace --folder --verify-no-changes --include {shared,server,client}/csharp/ \
        server/starter/csharp/ tests/{system,bench}/csharp/
    expect "the API has every function and event" all_used server/csharp/api "${daemon_headers[@]}"
    expect "and so has the client binding" all_used client/csharp/binding $headers/client.h
    expect "it builds with no warning" dotnet build tests/system/csharp/Everything.proj "${strict[@]}" -p:ArtifactsPath="$built"
    cp -r tests/system/csharp/probe "$probe"
    cp "$built"/bin/Probe/debug/* "$probe"
}

check_api() {
    expect "the API, on virtual time" "$bin/orreryctl" test "$probe"
    start "$probe/world.yaml" --threads 4
    console layout "$scratch/daemon.c"
    expect "its structs are laid out as C's are" compiles server/csharp/bridge.h "$scratch/daemon.c"
    console check Threads
    expect "the threaded hooks" eventually logged 1 ' 4 workers$'
    expect "no worker is blamed for another's failure" logged 0 ' error '
}

check_client() {
    local -x LD_LIBRARY_PATH=$library
    expect "the client binding" dotnet "$built/bin/ClientTests/debug/ClientTests.dll" "$game" "$scratch/client.c"
    expect "its structs are laid out as C's are" compiles orrery/client.h "$scratch/client.c"
    expect "the example" says '^csharp: I rolled five metres' timeout 30 dotnet "$built/bin/Roller/debug/Roller.dll" "$game"
}

check_exceptions() {
    console misbehave
    expect "the world goes on through exceptions" eventually has_errors 300
    for text in 'from Update at' 'from UpdateAsync' 'from UpdateSync' 'from an await at' NullReferenceException; do
        expect "logged once: $text" eventually logged 1 "Probe.dll: .*$text"
    done
    expect "with a file and a line" grep -P 'Probe\.cs:line \d+' "$scratch/daemon.log"
    expect "an exception fails a command" says 'DirectoryNotFoundException' console layout "$scratch/missing/file"
    stop_daemon || { echo "FAILED: the daemon ends with status 0" && exit 1; }
}

check_saving() {
    start "$probe/world.yaml" --data "$scratch/data"
    console reload >/dev/null
    expect "a reload keeps saved state" says '^2 3 new,Fresh,Reload gate True$' console kept
    console fail-next-init
    expect "a failed Init keeps the old logic" says 'its init failed' console reload
    console tick
    expect "whose handlers are not doubled" eventually says '^1$' console ticks
    echo junk >"$probe/Probe.dll"
    expect "so does a damaged assembly" says 'Probe.dll: Bad IL format' console reload
    cp "$built/bin/Probe/debug/Probe.dll" "$probe"
    stop_daemon
    start "$probe/world.yaml" --data "$scratch/data"
    expect "a restart keeps it" says '^4 5 new,Fresh,Reload,Reload,Resume gate True$' console kept
    for _ in {1..8}; do console reload >/dev/null; done
    expect "old assemblies are unloaded" eventually reloads_leave_few
    stop_daemon
}

# The serializer lets go of a type only when it is next used, and some time after the last use.
reloads_leave_few() {
    sleep 1.2
    console reload
    for _ in {1..3}; do console loaded; done
    says '^[123]$' console loaded
}

# .NET would like these signals for itself.
check_signals() {
    for signal in TERM INT; do
        start playground >/dev/null
        console load "$probe/world.yaml" >/dev/null
        console write
        kill -s $signal "$daemon"
        wait "$daemon" || true
        expect "SIG$signal stops the daemon in good order" logged 1 'shut down 100%s$'
    done
}

# refuses SOURCE PATTERN: the daemon that watches the starter will not take these rules, and says why.
refuses() {
    echo "using Orrery; $1" >"$hill/Rules.cs"
    env -C "$hill" dotnet build --no-restore --no-dependencies >"$scratch/build.log"
    expect "refused: $2" eventually logged 1 "$2.*the old logic keeps running"
}

check_starter() {
    "$bin/orreryctl" new "$hill" --language csharp >/dev/null
    cp .editorconfig "$hill"
    expect "the starter builds" env -C "$hill" dotnet build "${strict[@]}"
    expect "and passes its tests" says '^\d+ passed, 0 failed' "$bin/orreryctl" test "$hill"
    start "$hill/world.yaml" --watch
    sed -i 's/^\( *\)World.StartTimer.*/&\n\1Print($"{reason} with {Saved.Points["x"] = Saved.Points.GetValueOrDefault("x") + 1}");/' "$hill/Rules.cs"
    expect "it builds again" env -C "$hill" dotnet build --no-restore --no-dependencies
    expect "--watch reloads it" eventually logged 1 'Reload with 1$'
    touch "$hill/bin/Rules.dll"
    expect "and keeps what it saved" eventually logged 1 'Reload with 2$'
    refuses 'class A;' 'it has no class that derives from Orrery.Logic'
    refuses 'class A : Logic { protected override async void UpdateAsync() => await Task.Yield(); }' 'cannot be async'
    refuses 'class A : Logic<S>; class S { public int Points { get; set; } }' 'does not fit the type of Saved.*Points'
    stop_daemon
    expect "without .NET, it says what to install" says 'it needs .NET.*install its runtime' \
        env DOTNET_ROOT="$scratch" "$bin/orreryctl" check "$hill/world.yaml"
}

check_allocations() {
    measure_steady_frames --threads 2
    expect "a steady frame allocates nothing" jq --exit-status '.bytes == 0 and .events > .frames and .threads == 3' "$scratch/steady.json"
}

check_sources
check_api
check_client
check_exceptions
check_saving
check_signals
check_starter
check_allocations
dotnet build-server shutdown --vbcscompiler >/dev/null
