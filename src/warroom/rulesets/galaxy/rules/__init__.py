"""The rules of Galaxy."""
