"""Searches recorded and played back."""
