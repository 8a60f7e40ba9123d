"""Answers questions about a typed tree, for the lints and later stages. It reports nothing."""
