"""The people around a campaign: members, absence, the calendar, stories, and the gamesmaster's powers. Pure."""
