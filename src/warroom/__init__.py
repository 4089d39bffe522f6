"""Warroom runs tabletop wargame campaigns."""
