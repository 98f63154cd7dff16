"""One encounter as a pure function of its requests: no sockets, store or clock in here."""
