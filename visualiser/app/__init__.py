"""The window: its event loop, its commands and its editing tools."""
