"""What a node did and why, as data: its candidates, its working and its sentence."""
