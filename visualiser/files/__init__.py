"""Reading and writing, one module to a format."""
