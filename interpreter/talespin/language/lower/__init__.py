"""The typed tree to IR. Nothing here reports a fault, since the checker has found them all.

`definitions.lower` is the entry point. It gives each action, value, rule and ability its routines.
"""
