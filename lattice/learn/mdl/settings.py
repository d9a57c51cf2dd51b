"""The learner's tuned numbers, each with what it does.

A step is a unit of work of about 1.5 nanoseconds. A cut is one way to part one substring in two:
parsing takes time in proportion to them. A nat is 1.44 bits.
"""

from typing import NamedTuple

# Which method a corpus gets

# More different tokens than this are put into classes, and taken as real text if that fails.
MOST_WORDS = 150
# So are more words than this, if they are used so many times each on average.
FEW_WORDS, USES_OF_A_WORD = 40, 15
# Classes are learnt from at most so many tokens.
MOST_TOKENS = 1_000_000
# A sample of fewer sentences than this is a handful.
HANDFUL = 20
# A handful with at most so many cuts is searched without compiling, which would take longer.
HANDFUL_CUTS = 2_500

# Budgets, in steps

# For a search over words: about half a minute. Most settle within a tenth of it.
STEPS = 18_000_000_000
# For all the searches over word classes, for the first round of them, and for each later one.
STEPS_OVER_CLASSES, FIRST_ROUND_STEPS, ROUND_STEPS = 48_000_000_000, 10_000_000_000, 4_000_000_000
# Their share of a time limit. The rest is kept for the method that follows if they fail.
CLASS_SEARCH_SHARE = 0.8
# For the runs after the first on a handful, which mostly find the same grammar again.
HANDFUL_STEPS = 600_000_000
# For a later run, beyond twice the steps of the first.
RUN_STEPS = 333_000_000
# For making the best grammar smaller, and for moving its modifiers.
COMPACTING_STEPS, REATTACHING_STEPS = 1_000_000_000, 2_500_000_000
# What Python takes to call a kernel, to handle one symbol of a rule, and to generate a sentence.
STEPS_PER_CALL, STEPS_PER_SYMBOL, STEPS_PER_PROBE = 10_000, 400, 10_000
# What the general parser takes for a token.
STEPS_PER_TOKEN = 150
# How many times slower a kernel is when it is not compiled.
UNCOMPILED = 150

# The sample

# Parsing for the likelihood is cubic, and the weights of longer sentences would underflow.
LONGEST_SENTENCE = 120
# More draws than this add little but time.
MOST_DRAWS = 10_000
# Repeats are taken to have been removed if this share of at least so many sentences differ.
DISTINCT_SHARE, FEWEST_DISTINCT = 0.97, 10
# A sentence that is brought in before its time counts as having had at least this log chance.
LEAST_LOG_EXPOSURE = -8.0

# The likelihood

# Re-estimation stops when a round saves fewer bits than this, or after so many rounds.
SETTLED_BITS, MOST_ROUNDS = 0.1, 25
# It is no surprise if a sample stops at this length. Stopping sooner costs up to so many bits, or a
# recursion could hide all its excess just beyond the longest sentence.
USUAL_CUTOFF, CUTOFF_BITS = 20, 40.0
# That excess is sought up to so many tokens beyond the longest sentence.
BEYOND_LONGEST = 6
# Bits for each halving of the urn's scale. If straying were free, a sample of few distinct
# sentences could lack the likeliest of all for next to nothing.
STRAYING_COST = 3.0
# For each sentence of the sample: the most that the urn's scale can be, and the most draws that
# can lie behind a sample without repeats.
MOST_SCALE, MOST_REPEATS = 1000, 30

# The search


class Style(NamedTuple):
    """The settings of one run.

    `steepness` is how strongly short sentences come first, and `batch` how many failing ones are
    taken in at once. A grammar's bits count `grammar_weight` times. With `urn`, frequencies may
    stray from the probabilities. A descent ends when `patience` moves have failed in a row.
    """

    steepness: float
    batch: int
    grammar_weight: float
    urn: bool = False
    patience: int = 50


# Fresh runs take these in turn, since each finds some grammars that the others miss.
STYLES = (
    Style(2.0, 12, 0.6),
    Style(1.0, 30, 0.3),
    Style(3.0, 5, 2.0),
    Style(0.5, 15, 0.6, urn=True),
    Style(2.0, 60, 0.2),
)
# A run that relearns a deleted part takes one of these. One from an earlier result takes the other.
RELEARNING, RESUMING = STYLES[:3], STYLES[3]
# After nonterminals are split, rules are cheap, so that the halves have time to come apart.
AFTER_SPLITTING = Style(1.0, 20, 0.2)
# The last descent of a run, by the true description length.
FINAL = Style(1.0, 20, 1.0, urn=True, patience=300)
# Over classes, the distinctions that keep a grammar precise save few bits, so rules are cheaper.
FINAL_OVER_CLASSES = FINAL._replace(grammar_weight=0.6)
# A grammar's bits count so many times that its size dominates.
COMPACTING = Style(1.0, 20, 30, urn=True, patience=150)
# The cuts on which a move is measured, and the most in one batch of failing sentences.
MOVE_CUTS, BATCH_CUTS = 25_000, 50_000
# The cuts on which runs are compared, and how strongly short sentences are preferred for them.
COMPARING_CUTS, COMPARING_STEEPNESS = 300_000, 0.2
# The same for counting the rules at the end. With noise, runs are compared on as many cuts.
COUNTING_CUTS, COUNTING_STEEPNESS = 1_000_000, 0.05
# A batch has one more sentence for every so many rules of the grammar.
RULES_PER_SENTENCE = 4
# In error-correcting parsing, known rules' probabilities are raised to this power and a word's is
# multiplied by this factor, so that a word's class is cheaper than the word.
RULE_DAMPING, WORD_FACTOR = 0.5, 0.25
# There a new rule costs so many symbols beyond its right-hand side.
NEW_RULE_SYMBOLS = 4
# A move is taken if it saves so many bits. A run that saves so many is a reason to search on.
WORTHWHILE_BITS, NOTABLE_BITS = 0.3, 10
# The most rules that splitting nonterminals may add.
MOST_SPLIT_RULES = 150
# When a part of the grammar is deleted, this share of the other rules stay.
SURVIVING_SHARE = 0.85
# Two runs that end within so many bits are taken to have found one grammar, or else nearly one.
SAME_BITS, NEAR_BITS = 0.2, 30
# The search stops after so many runs without a notable saving, and one more for so many symbols.
FRUITLESS_RUNS, SIZE_PER_RUN = 12, 4
# It also stops after so many such runs, if they took this many steps more than all before them.
FEWEST_RUNS, FRUITLESS_STEPS = 5, 2_000_000_000
# Both limits are multiplied by this until two fresh runs have ended near the best grammar.
UNCONFIRMED_EFFORT = 3
# A run gives up when its grammar is larger than the best by this much.
MOST_GROWTH = 250
# The likeliest grammar is usually the easiest to understand. So another grammar of the same
# language is preferred only if it has at most this share of the size.
WORTHWHILE_SHARE = 0.85
# Two grammars are taken to have one language if they agree on so many sentences of each.
PROBES = 1000
# So many of those are tried first. They may be so many tokens longer than any of the sample.
FIRST_PROBES, PROBE_MARGIN = 20, 10
# The start symbol is not made optional if it stands more often than this in one rule.
MOST_OPTIONAL = 6

# Noise

# In fewer sentences than this, a mistake cannot be told from a rare construction.
FEWEST_FOR_NOISE = 200
# The share of mistakes that the search assumes, and the most that can be called outliers.
MISTAKE_RATE, MOST_OUTLIERS = 0.03, 0.25
# Sentences are not outliers if one makes up this share of the sample, or this share of them are
# among its longest.
COMMON_SHARE, LONG_SHARE = 0.03, 0.6
# A sentence is shown to the search last if its odds of being a mistake are above this.
SUSPECT_ODDS = 0.25
# Beyond so many mistakes for each different token some recur, and the price of a rule rises.
MISTAKES_PER_TOKEN = 2
# That price is raised again only if it would rise by this factor.
LEAST_RISE = 1.2
# A common rule is not tried for noise. Each use is taken to save so many bits for each different
# token, since mistakes are cheap among few tokens, and at most so many in all.
BITS_PER_TOKEN, BITS_PER_USE = 0.25, 3
# A run ends after so many batches that bring no lasting rule: late in it, and early.
FRUITLESS_LATE, FRUITLESS_EARLY = 2, 6
# A batch has brought such a rule if this share of as many sentences are newly derived.
LASTING_SHARE = 0.25
# What is added to each count of a bigram, or of a hidden bit, so that none is impossible.
PSEUDOCOUNT = 0.01

# Word classes

# The commonest words are first put into so many categories.
FOCUS, MOST_CLASSES = 1000, 70
# The price in nats of a pair of classes that may be neighbours, and of a rule for a block.
PAIR_NATS, RULE_NATS = 2.0, 12.0
# The search over classes ends when so many rounds in a row save less than this share of the bits.
FRUITLESS_ROUNDS, NOTABLE_SHARE = 2, 0.0005
# A round that splits a class counts as this much less than a round.
SPLIT_CREDIT = 0.5
# A grammar that takes more nats a token than the class bigrams, by this much, does not fit.
MOST_DISADVANTAGE = 0.05
# While the classes are being corrected, so many times that, and the outliers, are tolerated.
LENIENCY = 2
# Fewer expected uses than the first are ignored. A word, place or rule needs the second to stay.
NEGLIGIBLE_USES, LEAST_USES = 0.05, 0.5
# Words are reclassified by so many of their tokens, in sentences of up to so many words.
TOKENS_OF_A_WORD, LONGEST_RETAGGED = 200, 50
# How often the words choose their classes in one round, and how many they may choose.
CHOOSING_ROUNDS, MOST_CLASSES_OF_A_WORD = 3, 4
# The uses that a word is lent in a class that it lacks, if that class holds all other words.
NEW_CLASS = 0.3
# The shares of its uses that a word tries giving to a further class.
SHARES_TRIED = (0.04, 0.15, 0.5)
# A class that it takes starts with this share, which is re-estimated so many times.
NEW_SHARE, SHARING_ROUNDS = 0.3, 5
# A class is split if that saves so many nats for each of its words, and for so many more.
SPLIT_NATS, SPLIT_OVERHEAD = 0.9, 15
# Splits are sought in so many tokens.
SPLITTING_TOKENS = 100_000
# At first a node has its parent's hidden bit with this probability. Rounds of re-estimation follow.
INHERITANCE, AGREEMENT_ROUNDS = 0.95, 50
# No tree makes a bit less likely than this, so that one token cannot decide a word's class.
LEAST_CHANCE = 0.01
# A negative sentence is given to the search as at most so many strings of classes.
MOST_READINGS = 16
# The token for unknown words. A class of so many words takes it, with so many uses for each word.
UNKNOWN, OPEN_CLASS, UNKNOWN_USES = "<unk>", 5, 0.001

# Real text

# A class is incomplete if it ends a sentence less than this fraction as often as most words do.
RARELY_LAST = 0.2
# An incomplete class opens a modifier if this share of its tokens follow a complete word.
OFTEN_OPTIONAL = 0.15
# A sequence of classes is a chunk within a sentence if it is seen so often.
CHUNK_USES = 12
# The grammar aims at so many rules for each different pair of neighbours, up to a limit.
RULES_PER_BIGRAM, MOST_RULES = 0.88, 100_000
# There is a hidden state for every so many of those rules, and a label has at most so many.
RULES_PER_STATE, MOST_STATES = 14, 32
# At least this share of the rules are a state's own choices.
LEAST_DIRECT = 0.15
# Rounds of re-estimation, and the first in which the rules that have no room are left out.
TEXT_ROUNDS, FIRST_PRUNING_ROUND = 30, 23
# What is taken off each count, and the rounds between which it rises from nothing to that.
DISCOUNT, DISCOUNT_RISES = 0.7, (5, 15)
# In training, the probability with which a kind of slot takes a label that it has dropped.
KIND_BACKOFF = 1e-4
# A kind of slot keeps the labels that it takes so often, and takes so much off each.
LEAST_IN_KIND, KIND_DISCOUNT = 1.2, 0.3

# The check of the fit

# So many sentences are generated, and compared whole and in pieces up to this length.
PREDICTIONS, LONGEST_COMPARED = 5000, 4
# What is predicted to occur this often cannot be absent by chance.
SURELY_SEEN = 12
# A grammar does not fit if this share of its sentences hold something that is absent.
MOST_MISPREDICTED = 0.05
# Nor does it if it gives new sentences so many times as often as the sample does.
MOST_NEW = 1.2
