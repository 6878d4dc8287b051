"""Lints a provider or a change to it, for the command line and the Action. Start at `run.py`."""
