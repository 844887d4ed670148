"""A store's way into an export file and back."""
