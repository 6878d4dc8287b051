"""One module a feature: a router that turns its events into jobs, and the handlers of those jobs."""
