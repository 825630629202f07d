"""Pruning: a file to a method. None of them changes the grown tree."""
