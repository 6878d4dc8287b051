"""The rule format: what a rule may test and say, and how a catalog of rules is loaded and documented."""
