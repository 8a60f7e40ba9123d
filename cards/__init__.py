"""The shipped card sets, as `.tale` scripts."""
