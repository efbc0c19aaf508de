"""Jobs for the tests' workers, in a module that a spawned process can import."""

import time


def echo(channel, suffix):
    while True:
        channel.put(channel.receive() + suffix)


def linger(channel, folder, name):
    channel.put("ready")
    channel.waiting(None)
    (folder / f"{name} is leaving").touch()
    while not (folder / "go").exists():
        time.sleep(0.01)


def flood(channel):
    """Its messages are far larger than a pipe, so it is nearly always in the middle of one."""
    while True:
        channel.put(bytes(2**24))


def toil(channel):
    """It never looks at its channel again."""
    channel.put("ready")
    while True:
        pass
