"""Reading sentences: tokens, vocabulary and the corpus formats."""
