"""Stored campaigns: the database, the one writer, seats and the clock."""
