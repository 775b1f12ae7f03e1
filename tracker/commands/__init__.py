"""Words to commands: one table of verbs, and the parsing and completion that it feeds."""
