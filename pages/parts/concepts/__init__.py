"""Each concept is a flip book: Python draws every frame, and the browser only turns to one."""
