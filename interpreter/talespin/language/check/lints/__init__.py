"""Warnings about valid scripts. Each module has a `warn` that reads the typed tree."""
