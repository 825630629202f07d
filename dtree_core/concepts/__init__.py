"""The ideas behind a tree, each worked out ahead at every stop of a handle."""
