"""Merges the layers, gives each definition a symbol, and works out fixed values."""
