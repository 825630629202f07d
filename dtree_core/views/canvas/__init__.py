"""The canvas that draws every tree. Start at `payload.py`, then `canvas.js`."""
