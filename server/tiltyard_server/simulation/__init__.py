"""Fighting an encounter out many times, to tell how fair it is."""
