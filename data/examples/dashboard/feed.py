#!/usr/bin/env python3
"""Drives dashboard.diorama on this computer until it is interrupted: feed.py [PORT]"""
import contextlib
import math
import socket
import struct
import sys
import time


def padded(text):
    """An OSC string ends with one to four zero bytes, on a multiple of four."""
    data = text.encode()
    return data + bytes(4 - len(data) % 4)


def message(address, value):
    if isinstance(value, str):
        return padded(address) + padded(",s") + padded(value)
    return padded(address) + padded(",f") + struct.pack(">f", value)


port = int(sys.argv[1]) if len(sys.argv) > 1 else 9000
with socket.socket(type=socket.SOCK_DGRAM) as link, contextlib.suppress(KeyboardInterrupt):
    start = time.monotonic()
    while True:
        seconds = time.monotonic() - start
        speed = 75 - 70 * math.cos(seconds / 4)
        values = {
            "/speed": speed,
            "/revs": 1.5 + speed % 40 / 9,
            "/temperature": 88 + 20 * math.sin(seconds / 7),
            "/message": f"Gear {speed // 40 + 1:.0f}",
        }
        for address, value in values.items():
            link.sendto(message(address, value), ("127.0.0.1", port))
        time.sleep(1 / 30)
