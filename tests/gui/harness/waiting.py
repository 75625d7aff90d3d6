"""Waiting for a condition, which holds on a loaded machine where a fixed pause would not."""

import os
import time

TIMEOUT = int(os.environ.get("DIORAMA_PATIENCE", 40))


def wait_for(condition, what="the condition", timeout=TIMEOUT):
    """Returns the first true result of condition()."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result
