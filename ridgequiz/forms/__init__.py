"""The bound and penalty forms: what several families, and instructors' own problems, share."""
