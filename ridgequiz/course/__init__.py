"""What an instructor stores and is sent: banks, keys, rosters, responses and overrides."""
