"""Suggests a working statement for one that is written in plain English. Start at `suggest`."""
