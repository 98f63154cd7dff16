"""What each seat may know: of the state, of each step, and of the ruleset."""
