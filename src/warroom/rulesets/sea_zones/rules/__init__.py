"""The rules of Sea Zones."""
