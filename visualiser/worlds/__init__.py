"""What can be searched: states, moves and estimates."""
