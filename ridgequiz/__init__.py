"""Exam practice for ridge regression: exact problems, worked solutions and fair marking."""
