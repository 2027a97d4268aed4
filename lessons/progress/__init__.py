"""What the progress page shows."""
