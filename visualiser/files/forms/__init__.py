"""The forms that text, tables and variables can have, one to a module, and the choice among them."""
