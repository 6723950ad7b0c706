"""Pictures: floats in, SVG out."""
