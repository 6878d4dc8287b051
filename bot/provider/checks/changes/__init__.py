"""Changes to a resource that break the state which its users already have. Each check is one file."""
