"""Playing many games: for their figures, their length or the odds."""
