"""[ride-on] Rides of several turns: to a place, or until a charge is on."""
