"""The `tiltyard` command, with the same dice for every encounter, so that no test depends on luck."""

from random import Random

from tiltyard_server.cli import main
from tiltyard_server.rooms.registry import Registry

if __name__ == "__main__":
    Registry.dice = property(lambda _: Random(0), lambda *_: None)  # each room takes its dice from here, once
    main()
