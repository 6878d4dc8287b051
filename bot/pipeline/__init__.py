"""One path from an issue to a decision, and one from a decision to writes. It knows no queue and no database."""
