"""The verbs, one module to a group. Each only reads its words and calls a rule."""
