#!/bin/sh
# Compares the physics with its peers; the method is in compare.c.
#
#     run.sh [PEER...]     of jolt, bullet and ode; all that are installed by default
#
# Each peer adds about half a minute. Jolt is conda-forge's jolt-physics: set CMAKE_PREFIX_PATH to
# the environment that holds it.
set -eu
cmake -S tests/bench/physics/peers -B build/peers -G Ninja >/dev/null
cmake --build build/peers >/dev/null

peers=${*:-jolt bullet ode}
set --
for peer in $peers; do
    if [ -f "build/peers/$peer.so" ]; then
        set -- "$@" --peer "build/peers/$peer.so"
    else
        echo "$peer: skipped (not installed)"
    fi
done
exec build/bin/bench_physics "$@"
