"""Flaws that a resource's model proves, without any error. Each check is one file."""
