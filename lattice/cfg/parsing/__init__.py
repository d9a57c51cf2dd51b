"""An Earley parser, and what is read off its forest: counts, probabilities and trees."""
