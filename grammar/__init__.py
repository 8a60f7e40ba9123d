"""The grammar of `.tale` scripts."""
