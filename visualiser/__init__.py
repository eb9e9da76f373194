"""Search Visualiser: watch search algorithms work."""
