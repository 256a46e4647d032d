"""Joins a world, rolls five metres forward and says so: python3 bot.py [HOST[:PORT]]"""

import math
import sys
import time
from ctypes import (CDLL, POINTER, Structure, byref, c_char_p, c_float, c_int64, c_uint32,
                    c_uint64, c_void_p)

CLOSED = 0


class Input(Structure):
    _fields_ = [("right", c_float), ("forward", c_float), ("yaw", c_float), ("pitch", c_float),
                ("actions", c_uint32)]


class Node(Structure):  # the start of orr_client_node, which is all that we read
    _fields_ = [("id", c_uint64), ("name", c_char_p), ("position", c_float * 3)]


orrery = CDLL("liborrery-client.so.0")
orrery.orr_client_create.restype = c_void_p
orrery.orr_client_own_node.restype = POINTER(Node)
orrery.orr_client_status.restype = c_char_p


def play(client: c_void_p) -> bool:
    start: list[float] = []
    said_at = math.inf
    while orrery.orr_client_advance(client, c_int64(time.monotonic_ns())) != CLOSED:
        if own := orrery.orr_client_own_node(client):
            start = start or list(own.contents.position)
            orrery.orr_client_set_input(client, byref(Input(forward=1)))
            if math.dist(start, own.contents.position) > 5 and said_at == math.inf:
                orrery.orr_client_say(client, b"I rolled five metres")
                said_at = time.monotonic()
        if time.monotonic() > said_at + 1:
            return True
        time.sleep(0.01)
    return False


def main(address: str = "127.0.0.1") -> None:
    client = c_void_p(orrery.orr_client_create())
    orrery.orr_client_set_option(client, b"name", b"python")
    orrery.orr_client_connect(client, address.encode(), c_int64(time.monotonic_ns()))
    failure = None if play(client) else orrery.orr_client_status(client).decode()
    orrery.orr_client_destroy(client)
    sys.exit(failure)


if __name__ == "__main__":
    main(*sys.argv[1:])
