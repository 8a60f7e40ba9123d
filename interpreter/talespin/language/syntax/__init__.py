"""Text to a syntax tree. `grammar/tale.lark` is the grammar, and `parser` the entry point."""
