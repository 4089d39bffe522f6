"""What Convoy War adds to the plain pages."""
