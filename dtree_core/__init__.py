"""The engine of Decision Tree Lab.

Data flows one way: file → table → tree → pruned tree → explanation → picture. The modules below
this one are internal and may change; only what is listed in `__all__` is kept stable.
"""

__all__: list[str] = []
