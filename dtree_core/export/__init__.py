"""A tree as a picture, as text and as JSON."""
