"""Practice in a terminal."""
