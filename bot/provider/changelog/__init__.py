"""What a provider's changelog and release notes say about a fix."""
