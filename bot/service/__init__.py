"""The server: routes, durable jobs, first-run setup and metrics."""
