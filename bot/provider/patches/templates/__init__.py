"""One template, or one small family, in each module: its conditions, its edit, its words and its trials."""
