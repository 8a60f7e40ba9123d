"""What the terminal and the browser both show a seat, as plain text and data."""
