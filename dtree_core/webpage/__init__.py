"""A lesson as one HTML file that needs no server. Start at `tree_page`, in `page.py`.

Python works out every step beforehand, from the views that the app shows. The file's script only
looks up the one for the canvas's position.
"""
