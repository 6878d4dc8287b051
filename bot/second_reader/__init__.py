"""An owner's language model, which may choose among the rules and never writes. Start at `reader.py`."""
