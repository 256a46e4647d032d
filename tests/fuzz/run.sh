#!/usr/bin/env bash
# Runs the fuzzers one after another, from the root of the checkout. Each keeps its corpus and its
# log in build/fuzz, so a run goes on from the last. Exits 1 if any found something.
#
#     tests/fuzz/run.sh [SECONDS [NAME...]]
set -euo pipefail
out=build/fuzz

# unpack FILE HEADER_SIZE prints the zstd frame that follows a file's header.
unpack() {
    tail --bytes "+$(($2 + 1))" "$1" | zstd --decompress --stdout
}

# sow NAME FOLDER gives examples to a fuzzer whose format is too deep to find from nothing.
sow() {
    case $1 in
    world_file) cp server/worlds/*.yaml server/starter/world.yaml "$2" ;;
    checkpoint) unpack tests/unit/storage/format_1.checkpoint 44 >"$2/format_1" ;;
    recording) cp tests/unit/storage/format_1.rec "$2" ;;
    token)
        printf '{"sub":"a","name":"b","aud":["a"],"exp":4e9,"nbf":1,"server_key":"%064d"}' 1 >"$2/all"
        echo '{"sub":"a","exp":4000000000}' >"$2/least"
        ;;
    session) # a hello, and then: chat and a message; a request for the level; inputs of two epochs
        printf '\375\17\4\17\2hi\16\4\7\2go' >"$2/talk"
        printf '\375\26\2\4\1' >"$2/level"
        printf '\375\0\16\0\0\0\0\0\0\0\0\1\11\5\1\177\1\0\16\1\0\0\0\0\0\0\0\1\11\5\1\177\1' >"$2/inputs"
        ;;
    gltf) cp tests/system/models/samples/*.gl* "$2" ;;
    bot_script) cp --parents server/worlds/*/bots.yaml server/examples/painters.yaml "$2" ;;
    json) echo '{"#7":[1,2.5,null,[]],"##a":{"#vec":[1,2,3]},"b":{"#bytes":"ff"},"c":{"#number":"inf"}}' >"$2/all" ;;
    jwks)
        for i in 0 1 2; do
            jq --raw-output --compact-output ".admitted[$i], .set" tests/unit/backend/tokens.json >"$2/$i"
        done
        ;;
    model)
        for model in sword knight; do
            build/bin/orreryctl bake "build/share/orrery/models/$model.glb" \
                --output "$out/$model.orrmodel" >/dev/null
            unpack "$out/$model.orrmodel" 5 >"$2/$model"
        done
        ;;
    esac
}

seconds=${1:-120}
names=("${@:2}")
if ((${#names[@]} == 0)); then
    names=("$out"/bin/fuzz_*)
    names=("${names[@]##*/fuzz_}")
fi

status=0
for name in "${names[@]}"; do
    if [[ ! -x $out/bin/fuzz_$name ]]; then
        echo "There is no fuzzer \"$name\": see the files of tests/fuzz." >&2
        exit 2
    fi
    mkdir -p "$out/corpus/$name"
    sow "$name" "$out/corpus/$name"
    if "$out/bin/fuzz_$name" "$out/corpus/$name" -max_total_time="$seconds" -timeout=20 \
        -close_fd_mask=2 -artifact_prefix="$out/$name-" 2>"$out/$name.log"; then
        printf '%-14s %s\n' "$name" "$(grep DONE "$out/$name.log")"
    else
        printf '%-14s FAILED: see %s\n' "$name" "$out/$name.log"
        status=1
    fi
done
exit "$status"
