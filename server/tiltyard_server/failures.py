"""What can go wrong outside the rules, said in one line for the host."""


class Failure(Exception):
    """The message names the cause, and is shown without a traceback."""


class Unavailable(Failure):
    """The store did not answer. What was being written may or may not have landed."""
