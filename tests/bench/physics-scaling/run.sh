#!/bin/sh
# Measures threads, growth, sleepers and rollback; the method is in ../physics/scaling.c.
exec build/bin/bench_physics_scaling
