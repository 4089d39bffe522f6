"""The journal read again: undo, amend, rewind and verify. Pure."""
