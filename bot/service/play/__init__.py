"""The handlers of play: invitations, lobbies, moves, tournaments and the casino."""
