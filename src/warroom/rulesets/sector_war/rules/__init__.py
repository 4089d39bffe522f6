"""The rules of Sector War: its state, its actions and the phases of its turn."""
