"""The problem protocol, the algorithms and their catalogue. Standard library only."""
