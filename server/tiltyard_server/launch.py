"""Where the `tiltyard` command begins."""

from .gc_tuning import loading


def main() -> None:
    """Each worker process imports this module again, and has no use for the half second that the commands take."""
    with loading():
        from . import cli

    cli.main()
