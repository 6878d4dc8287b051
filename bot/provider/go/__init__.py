"""Reads Go by its data flow. Nothing here knows Terraform: a `Library` says what other modules' functions do."""
