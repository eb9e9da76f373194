"""Running and checking a search that a user wrote."""
