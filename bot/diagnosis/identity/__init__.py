"""What makes two reports the same bug."""
