"""Everything that can happen in Sea Zones, by topic."""
