"""The score sheet for a live game. It lives in its own address, not in the database."""
