"""What every problem is made of, whatever its family."""
