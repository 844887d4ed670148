"""What every request and timer goes through: parsing, limits, and one transaction. It knows no game."""
