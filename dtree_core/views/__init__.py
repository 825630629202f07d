"""What is on screen, as HTML and as the canvas's data. Start at `canvas/payload.py`.

The app and the exported web page both show these, so their numbers and words are the same.
"""
