"""The game in a browser. The server holds the rules; a page draws a view and sends a choice."""
