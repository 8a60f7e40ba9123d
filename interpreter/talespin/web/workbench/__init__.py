"""The workbench: a page on which card sets are written, tried, rated and printed."""
