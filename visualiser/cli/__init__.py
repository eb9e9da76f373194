"""The command line. It imports the pygame packages only on use."""
