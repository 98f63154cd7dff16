"""Where the `tiltyard` command begins."""


def main() -> None:
    """Each worker process imports this module again, and has no use for the half second that the commands take."""
    from . import cli

    cli.main()
