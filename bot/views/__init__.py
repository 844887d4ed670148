"""Every word and picture that a player sees."""
