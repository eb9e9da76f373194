"""The forms that text, tables and variables can have, one to a module, and how one is chosen."""
