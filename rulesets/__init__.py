"""The shipped rulesets, as `.tale` scripts."""
