"""The templates of patches: whether code fits one, and the edit that it makes."""
