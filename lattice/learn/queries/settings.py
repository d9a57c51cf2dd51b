"""The phrase learner's tuned numbers, with what they do. `tokens.settings` has the lexer's."""

# The budget. --max-queries and --time-limit replace it.

# The queries allowed: so many, and so many more for each character of the seeds and each entry of
# the dictionary.
QUERIES, QUERIES_PER_CHARACTER, QUERIES_PER_ENTRY = 200_000, 7, 46
# The steps of work allowed for each query. A step takes some 10 µs.
STEPS_PER_QUERY = 50
# Each stage ends once this share of the budget is used, so that the later ones get their turn.
TOKENS_SHARE, SEEDS_SHARE, GUESSES_SHARE, LAST_SHARE = 0.6, 0.6, 0.8, 0.89

# Reducing a sentence

# Up to this many tokens, reductions are tried that have bigrams which no sentence has had.
SHORT_SENTENCE = 14
# Beyond this many tokens, only spans that end near the failure or near the end are tried.
LONG_SENTENCE = 300
# A seed that is longer still is halved, at one of so many places near the middle of a list.
CUTS_TRIED = 40
# The single tokens tried in the place of a span, and the contexts that a span is moved to.
FILLERS, OUTER_CONTEXTS = 3, 8

# Explaining a sentence. Costs are in symbols of the new form.

# The cost of white space, and of a new slot for an old part, for nothing, and for each symbol cut.
BLANK, NEW_CHOICE, NEW_OPTION, PART_SYMBOL = 0.3, 0.7, 1.4, 0.1
# The most that a copy of a known form costs, however long it is.
COPY = 1.5
# The cost of a phrase that begins, or ends, with an operator.
ODD_START, ODD_END = 1.1, 1.6
# A token begins or ends phrases if this share of its uses in the seeds suggests so.
OFTEN = 0.3
# The seeds that are searched for operands, and the places in which a keyword must replace one.
SEEDS_SEARCHED, SUBSTITUTES = 200, 3
# The most tokens of a form that become a slot, or that a guess drops or doubles.
LONGEST_PART = 5
# The most sites that are priced.
MOST_SITES = 5_000
# So many sites within NEARLY_AS_CHEAP of the cheapest are tested for being constituents.
# If none is, the choice is among those within TIED.
RIVALS, NEARLY_AS_CHEAP, TIED = 4, 1.0, 0.25
# The places or seeds in which a general claim is tried, and the forms tried in one slot.
TRIALS, VARIANTS = 5, 3
# A sentence that repairs have undone so often is added without slots, or as a guess is given up.
ATTEMPTS, GUESS_ATTEMPTS = 4, 3
# The reductions of one sentence that may be explained while its parse gets no further.
STALLS = 15

# Filling the table. Similarities are Jaccard's index.

# A cell is asked about unless so many lines that refused are more similar, by more than SLACK, than
# any that accepted.
REFUSALS_HEEDED, SLACK = 3, 0.1
# So many lines are also tried that are less than UNLIKE similar to any that was asked.
UNLIKE_TRIED, UNLIKE = 10, 0.4
# A cell whose bigrams keep failing is still asked about if a line so similar has accepted.
VERY_SIMILAR = 0.5
# The cells asked before the next are chosen.
CELLS_AT_ONCE = 4

# Testing

# No more is asked about a bigram that has been blamed for so many rejections, and never accepted.
BIGRAM_FAILURES = 3
# The derivations asked about after each explanation, and for each form in a round of tests.
TESTS_PER_EXAMPLE, TESTS_PER_FORM = 12, 4
# In the last rounds, each repair so far adds this many tests, up to a limit.
TESTS_PER_REPAIR, MOST_TESTS_FOR_REPAIRS = 10, 60
# The rounds of tests and repairs at one time. The last time has three times as many.
TEST_ROUNDS = 4
# A round goes well if it needs no more than one repair for so many tests at each depth.
TESTS_PER_FAULT = 300
# The derivations drawn for each one that is asked about, and the most forms in one.
DRAWS, LARGEST_TREE = 4, 25
# The depths of the derivations through each cross in the last rounds.
DEPTHS = 1, 2, 3, 6
# A language that has taken no more than FEW_QUERIES is also tested on sentences so deep and large.
# In a large language these break conditions that are not context-free, and repairs cost recall.
DEEP, LARGEST_DEEP_TREE = 12, 130
# The share of derivations in which every slot that may be empty is.
BARE_TREES = 0.2
# The derivations through each cross of a counterexample, by whose failures the blame is laid.
BLAME_TRIALS = 8
# The derivations, at each of two depths, that must still parse for a cross to be pruned.
PRUNING_TRIALS = 16
# The smaller concepts tried for a slot. Another slot's own counts so many times as much as a meet.
MEETS, WHOLE_COLUMN = 5, 8

# Guessing

# A kind of guess, and what is learnt from it, may take this share of the queries that the seeds
# took, and so many more for each token, up to a limit.
GUESS_SHARE, GUESSES_PER_TOKEN, MOST_FOR_GUESSES = 0.13, 6, 7_000
# Some kinds may take several times as many.
FOR_EDITS, FOR_SPLICES, FOR_OLD_TOKENS, FOR_NEW_TOKENS = 4, 2, 4, 15
# If less than this share of the seeds showed something new, they show nearly all (Good 1953), and
# guesses get fewer queries in proportion.
SURPRISING_SHARE = 0.33
# The most rounds. After the first there is another only if no more than FEW_QUERIES are used.
GUESS_ROUNDS, FEW_QUERIES = 4, 20_000
# The splices drawn for each query allowed, and the most tokens in the part and around it.
SPLICES_DRAWN, LONGEST_SPLICE, LONGEST_HOST = 15, 10, 30
# A slot that holds more than so many keywords or marks is tried first with others.
ALTERNATIVES = 2
# Places are tried in the order of their distance from the start, times one of these.
ALTERNATIVES_RANK, KEYWORD_RANK, GAP_RANK = 2, 4, 7
# The guesses asked at once. Bigrams that fail in one batch are spared in the next.
GUESSES_AT_ONCE = 50
