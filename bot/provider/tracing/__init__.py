"""Following an attribute, a Go type or a panic through a provider's code. Start at `study.py`."""
