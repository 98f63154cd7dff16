"""Reading a World of Darkness actor from Foundry VTT."""
