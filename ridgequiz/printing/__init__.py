"""Questions and solutions as documents, one module a format."""
