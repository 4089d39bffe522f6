"""What can happen in a Galaxy campaign, by topic."""
