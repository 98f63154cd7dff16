"""The rules of mounted combat: pure functions with no clock, dice or sockets of their own."""
