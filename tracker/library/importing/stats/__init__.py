"""What the words of an entry mean: its numbers, attacks and defences."""
