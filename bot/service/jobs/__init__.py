"""The durable queue: storing jobs, running them, and taking over those of a dead replica."""
