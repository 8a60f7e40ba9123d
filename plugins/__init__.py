"""The shipped house rules."""
