#!/bin/sh
# Times each collider; the method is in colliders.c.
exec build/bin/bench_colliders
