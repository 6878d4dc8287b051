"""The reporter's own sentences, and what they say. Start at `sentences.py`."""
