"""The parts of the Forest page."""
