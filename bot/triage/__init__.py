"""Findings, history and settings to actions. No I/O."""
