"""Textbook languages and small fragments that are not among fixtures/languages."""

from random_grammars import grammar_of

from lattice.cfg.grammar import Grammar

# "LHS -> alternative | alternative", with " ;; " between nonterminals.
CLASSICS = {
    "anb2n": "S -> a S b b | a b b",
    "anbncmdm": "S -> A B ;; A -> a A b | a b ;; B -> c B d | c d",
    "anbmcmdn": "S -> a S d | a A d ;; A -> b A c | b c",
    "anbmcn+m": "S -> a S c | a A c ;; A -> b A c | b c",
    "more-a": "S -> a S | a S b | a",
    "n-to-2n": "S -> a S b | a S b b | a b | a b b",
    "i=j-or-j=k": "S -> X C | A Y ;; X -> a X b | a b ;; Y -> b Y c | b c"
    " ;; A -> a A | a ;; C -> c C | c",
    "unequal": "S -> a S b | A | B ;; A -> a A | a ;; B -> b B | b",
    "even-palindromes": "S -> a S a | b S b | c S c | a a | b b | c c",
    "marked-palindromes": "S -> a S a | b S b | c",
    "non-palindromes": "S -> a S a | b S b | a T b | b T a ;; T -> a T | b T | a | b",
    "motzkin": "S -> S S | ( S ) | x",
    "dyck3": "S -> S S | ( S ) | [ S ] | { S } | ( ) | [ ] | { }",
    "twice-as-many": "S -> S S | a a b | a b a | b a a | a S a b | b a S a",
    "even-a": "S -> b S | a O | b ;; O -> b O | a S | a",
    "ends-abb": "S -> a S | b S | a b b",
    "contains-aa": "S -> b S | a S | a a T | a a ;; T -> a T | b T | a | b",
    "mod-3": "S -> 0 S | 1 A | 0 ;; A -> 0 B | 1 S | 1 ;; B -> 0 A | 1 B",
    "precedence": "S -> S + T | T ;; T -> T * F | F ;; F -> ( S ) | x | y | n",
    "postfix": "S -> S S O | S neg | x | y | z ;; O -> + | *",
    "regex": "S -> S or S | S S | S * | ( S ) | a | b | c",
    "lisp": "S -> ( L ) | ( ) | x | 1 ;; L -> S | S L",
    "lambda": "S -> V | lam V . S | ( S S ) ;; V -> x | y | z",
    "json": "S -> { } | { M } | [ ] | [ L ] | str | num | null ;; M -> str : S | str : S , M"
    " ;; L -> S | S , L",
    "xml": "S -> <a> C </a> | <b> C </b> | <br/> ;; C -> text | S | S C",
    "dangling-else": "S -> if C then S | if C then S else S | go | stop ;; C -> p | q | not C",
    "while": "S -> skip | V = E | S ; S | while B do S od | if B then S else S fi"
    " ;; B -> true | E < E | not B ;; E -> V | 1 | ( E + E ) ;; V -> x | y",
    "blocks": "S -> begin L end ;; L -> T | T ; L ;; T -> id := E | print E | S"
    " ;; E -> id | num | E + E",
    "sql": "S -> select C from T | select C from T where W ;; C -> * | L ;; L -> id | id , L"
    " ;; T -> id | ( S ) ;; W -> id = V | W and W ;; V -> id | num",
    "first-order": "S -> P ( T ) | R ( T , T ) | not S | all V S | ( S and S )"
    " ;; T -> V | c | f ( T ) ;; V -> x | y",
    "numerals": "S -> U | - U ;; U -> I | I . F ;; I -> 0 | N | N F ;; F -> D | D F"
    " ;; D -> 0 | N ;; N -> 1 | 2",
    "attachment": "S -> NP VP ;; NP -> D N | NP PP | john | mary ;; VP -> V NP | VP PP | slept"
    " ;; PP -> P NP ;; D -> the | a ;; N -> man | saw | park ;; V -> saw | met ;; P -> in | with",
    "centre-embedding": "S -> NP I | NP T NP ;; NP -> the N | the N NP T | it"
    " ;; N -> rat | cat | dog ;; T -> bit | chased ;; I -> died | ran",
    "complements": "S -> NP VP | S C S ;; C -> and | but ;; NP -> kim | lee | D N | D A N"
    " ;; VP -> left | sang | V NP | T that S ;; D -> that | the ;; N -> boy | song"
    " ;; A -> old | left ;; V -> knows | sang ;; T -> knows | says",
    "gender": "S -> M est AM | F est AF | M V O | F V O ;; O -> M | F ;; M -> le NM | le NM AM | il"
    " ;; F -> la NF | la NF AF | elle ;; NM -> chat | livre ;; NF -> souris | livre"
    " ;; AM -> petit | rouge ;; AF -> petite | rouge ;; V -> voit | aime",
    "questions": "S -> NP VP . | does NP B ? | who VP ? | what does NP T ? ;; NP -> he | the N"
    " | the N that VP ;; N -> cook | fish ;; VP -> swims | cooks | cooks NP | eats NP"
    " ;; B -> swim | cook | T NP ;; T -> cook | eat",
}


def classic_grammar(name: str) -> Grammar:
    """The grammar of one of `CLASSICS`."""
    lines = (line.split(" -> ") for line in CLASSICS[name].split(" ;; "))
    return grammar_of({lhs: [side.split() for side in sides.split(" | ")] for lhs, sides in lines})
