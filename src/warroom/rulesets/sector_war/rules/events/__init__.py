"""What can happen in a Sector War, by topic. An event names systems, fleets and cards as they were called then."""
