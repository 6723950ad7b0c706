"""Typed text to exact values, values back to text, and comparing the two."""
