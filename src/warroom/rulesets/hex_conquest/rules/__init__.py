"""The rules of Hex Conquest: its state, and every action that changes it."""
