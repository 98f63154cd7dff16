"""The Tiltyard server. Its interface is the `tiltyard` command and the protocol; no Python name here is public."""
