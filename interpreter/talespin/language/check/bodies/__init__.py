"""Checks expressions, statements and rules, and builds their typed tree. Start at `definitions`."""
