"""Single elimination in the lists: the bracket, the pass, sealed aims and their odds."""
