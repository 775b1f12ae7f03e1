"""One module for each form of bestiary. Each gives entries, in the words of the book."""
