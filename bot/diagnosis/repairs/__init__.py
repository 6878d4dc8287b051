"""What the provider's source shows about an error, and where and how to mend it."""
