"""Layers of syntax trees to a typed tree."""
