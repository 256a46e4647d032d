#!/usr/bin/env bash
# Whether clients get the daemon's paint, and what a long history costs. paint.c gives the method.
source tests/bench/common.sh

# glibc would count the freed blocks in its cache as used.
GLIBC_TUNABLES=glibc.malloc.tcache_count=0 "$bin/bench_paint" >"$scratch/paint.json"
figure "100,000 stamps: a watcher's error, of 255" .paint.some.watcher '<= 2'
figure "100,000 stamps: a late joiner's error, of 255" .paint.some.newcomer '<= 2'
figure "100,000 stamps: joining, s" .paint.some.join_s
figure "100,000 stamps: memory, MB" .paint.some.memory_mb
figure "400,000 stamps: joining, times that" '.paint.many.join_s / .paint.some.join_s' '< 1.1'
figure "400,000 stamps: memory, times that" '.paint.many.memory_mb / .paint.some.memory_mb' '< 1.01'
figure "a stamp of 8 texels across on the daemon, us" .paint.many.stamp_us
