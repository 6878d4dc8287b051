"""What was pasted, as typed reports. No I/O."""
