"""The handlers of a community: standings, settings, moderation and privacy."""
