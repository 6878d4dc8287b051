"""Rendered plans as changes, and whether they come back. Start at `resources.py`."""
