"""The commands that work on a FILE: a module for each, with a function of the same name.

A parameter after `request` is a flag of that command alone.
"""
