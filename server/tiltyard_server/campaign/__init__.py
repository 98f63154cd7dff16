"""What the host does across encounters, from the command line and the home page alike."""
