#!/usr/bin/env bash
# What the kernel costs a frame. frame.c gives the method.
source tests/bench/common.sh

"$bin/bench_frame" >"$scratch/frame.json"
figure "empty frame, profiler on, us" .frame.empty_us '< 20'
figure "frame with 250,000 sleeping bodies, us" .frame.sleeping_us
figure "frame with 900 awake bodies, us" .frame.busy_us
figure "the profiler's share of that, %" '.frame.profiler_us / .frame.busy_us * 100' '< 1'
figure "with an output as long: before_render, us" .frame.before_render_us
figure "with an output as long: async_render, us" .frame.async_render_us
figure "what the overlap gains, times" '.frame.before_render_us / .frame.async_render_us'
