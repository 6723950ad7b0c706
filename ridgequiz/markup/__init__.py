"""Markdown with LaTeX formulas, read once into a tree and written in each format."""
