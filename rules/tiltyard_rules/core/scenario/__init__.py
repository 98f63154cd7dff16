"""Loading, checking and editing a scenario."""
