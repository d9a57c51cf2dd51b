"""Word categories from context statistics, and the category of a new word."""
