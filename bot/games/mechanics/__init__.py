"""The games with choices."""
