"""Reports to facts, and facts to findings, by the rule catalog."""
