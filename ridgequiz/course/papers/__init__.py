"""From a bank to a paper for each student."""
