"""Finds the secrets that each choice and shown value depends on, for `lints.leaks`.

`statements.run` fills in a `results.Analysis`. `leak_scope` says when it can leave out the shipped
scripts.
"""
