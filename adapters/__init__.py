"""The chat platforms that ship with warbot."""
