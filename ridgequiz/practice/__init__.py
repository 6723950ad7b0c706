"""The practice loop that the terminal and the browser share."""
