"""Every tuned number of the lexer's learner, with what it does."""

# A language of so few letters and digits, none of which another may replace, has no words.
FORMAL_LETTERS = 4
# A word or number that may be longer than this may be of any length.
LONGEST_BOUNDED = 6
# The most alternatives in the pattern of a number with a limited range.
NUMBER_RANGES = 12
# The strings of a common pattern that are asked about before it is taken to hold.
PATTERN_TRIALS = 4
# The different strings written for a class, and the unusual ones that a slot must accept too.
STAND_INS, EXTREMES = 16, 3
# A class that has fitted the first so many places is taken to fit wherever it matches.
STREAK = 6
# After so many failures, no more is asked about a word, a kind of string or a place for free text.
REFUSALS = 2
# How often a word is changed together with a later one, in search of a tie.
TIE_TRIALS = 4
# So many places of names are kept. A word is reserved if the strictest few of them refuse it.
NAME_PLACES, STRICT_PLACES = 20, 4
# A pattern is a class if this share of its strings may stand where it was learnt.
FITTING_SHARE = 0.85
# White space is skipped if at most this share of the seeds' tokens allow none after them.
TIGHT_SHARE = 0.06
# The depth of indentation that the grammar holds.
INDENT_LEVELS = 4
# The places or seeds in which a general claim is tried.
TRIALS = 5
