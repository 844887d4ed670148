"""War itself: the deal, battles, wars, stakes and endings."""
