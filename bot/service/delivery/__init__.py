"""Showing what was stored, until it is shown."""
