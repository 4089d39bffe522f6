"""A player or gamesmaster who marches on the nearest prize, and sees only their own view."""
