"""The tuned numbers of the search for a smallest grammar, each with what it does."""

# The default budget. A step is about one easy conflict of the SAT solver, and the other numbers
# say how much of each kind of work takes as long.
STEPS = 600_000
QUESTIONS_PER_STEP = 5
RANKED_CELLS_PER_STEP = 200
MATCHES_PER_STEP = 15
VISITS_PER_STEP = 400
PROPAGATIONS_PER_STEP = 150

# The search stops when the table would need more questions, or a longer example.
MAX_CELLS = 400_000
MAX_EXAMPLE_LENGTH = 48
# A second missing sentence joins the table with the shortest, if at most this much longer. So
# does a third while the examples are few, and show too little to tell concepts apart.
LONGER_EXAMPLE, FEW_EXAMPLES = 3, 4
# Pairs of neighbouring tokens that no example has are taken to be impossible, if the chance that
# the next example would have a new pair is below one in this many.
PAIR_CONFIDENCE = 50
# This many wrong derivations join the table in a round, and more after each round that failed.
DERIVATIONS_ADDED = 4

# A larger lattice is represented by the concepts that the fewest contexts pick out.
MAX_CONCEPTS = 1_000
# Only this many of the best concepts are tested for being prime.
TESTED_FOR_PRIMES = 200
# The concepts that one round may use besides those of the grammars so far: by size, with
# `binary`, and at least.
POOL, BINARY_POOL, LEAST_POOL = 24, 120, 3
# Right-hand sides are this short while the table grows, and may be this long afterwards.
SHORT_RULE, LONG_RULE = 4, 7
# A proof needs every length that a smaller grammar could use. They are all tried up to this.
LONGEST_PROVED = 24
# Candidate rules get no longer once they have this many matches in the examples.
MAX_MATCHES = 150_000
# A grammar of more rules than this is no start for a round: its concepts would overfill the pool.
MAX_START = 200

# The search ends after this many rounds, counted from the last that found a smaller grammar.
PATIENCE = 4
# A round takes this many walks among sets of concepts, and makes this many moves in each set.
WALKS, MOVES = 6, 12
# More than any number of rules, so that a binary grammar has the fewest nonterminals first.
NONTERMINAL_COST = 10_000
# Of grammars that cost the same, this favours the one with fewer nonterminals and wider rules.
TIE_BREAK = 1e-4
# The SAT solver gives up on a proof after this many steps.
MAX_PROOF_STEPS = 150_000

# How many combinations of strings each rule is tested on: during a walk, and before it is kept.
QUICK_WIDTH, THOROUGH_WIDTH = 6, 48
# So many of a grammar's shortest sentences are tested, and so many of the old one's are required.
SHORTEST_TESTED, SHORTEST_REQUIRED = 300, 1_000
# Tests reach sentences of at least this many tokens.
LEAST_HORIZON = 24
# The first batch of tests is this small, so that few queries are wasted on a grammar that fails.
FIRST_BATCH = 8

# A grammar is only rewritten if it is larger than this, or if some rule or some sentence without
# recursion shows only at a greater length: a difference could then hide from the tests.
MAX_SIZE, LONGEST_NEEDED = 1_000, 150
# How often `minimise` searches, if the grammars that it finds fail its closing tests.
ATTEMPTS = 3
# Tokens that a grammar treats alike are searched as one, if that spares at least this many.
LEAST_SPARED = 4
# A class may cost more than listing its tokens, so an alphabet this small is also searched whole.
SMALL_ALPHABET = 24

# The closing tests compare all strings up to this length, or until this many have been listed.
LONGEST_COMPARED, COMPARING_WORK = 40, 200_000
# They try this many combinations of strings in each rule, and this many near misses.
CLOSING_WIDTH, NEAR_MISSES = 64, 20_000
# They compare the possible numbers of each token up to this.
LONGEST_COUNTED = 2_048
