"""Other programs' files and pasted text."""
