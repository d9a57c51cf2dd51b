"""Word categories from contexts: vectors, clustering, and the category of a new word."""
