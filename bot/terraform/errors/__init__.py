"""One reader for each family of errors, and the parts of a message. Start at `consistency.py`."""
