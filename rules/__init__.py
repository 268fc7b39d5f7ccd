"""The games' rules: pure Python, with no Django and no I/O."""
