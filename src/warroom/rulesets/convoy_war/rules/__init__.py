"""The rules of Convoy War."""
