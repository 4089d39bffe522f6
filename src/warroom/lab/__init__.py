"""Bots and the simulator."""
