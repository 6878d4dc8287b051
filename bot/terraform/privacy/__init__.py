"""Which words of a paste are the provider's names, and so may be shown. All others are the user's."""
