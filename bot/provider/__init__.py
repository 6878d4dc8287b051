"""Text from a provider's repository, as changelog entries and schema declarations. No I/O."""
