"""The commands of the fifth edition."""
