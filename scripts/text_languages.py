"""Small text formats for bench_blackbox.py, in NLTK's notation. A model wrote them."""

import string
from dataclasses import replace

from lattice.cfg.grammar import Grammar, Rule, Terminal
from lattice.cfg.transform import trim

CLASSES = {
    "Lower": string.ascii_lowercase,
    "Upper": string.ascii_uppercase,
    "Digit": string.digits,
    "NZ": string.digits[1:],
    "Hex": string.hexdigits[:16],
    "NL": "\n",
}
COMMON = """
    Letter -> Lower | Upper
    Digits -> Digit | Digit Digits
    Int -> '0' | NZ | NZ Digits
    Word -> Lower | Lower Word
    Id -> Lower | Id Lower | Id Digit | Id '_'
    Ws -> | ' ' Ws
    Sp -> ' ' | ' ' Sp
    Osp -> | ' '
"""

# The learner was developed on these.
SEEN = {
    "calculator": """
        E -> T | E Osp '+' Osp T | E Osp '-' Osp T
        T -> F | T Osp '*' Osp F | T Osp '/' Osp F
        F -> P | '-' F | P '^' F
        P -> Num | Word | '(' E ')' | Fn '(' Args ')'
        Fn -> 'sin' | 'cos' | 'max'
        Args -> E | E ',' Osp Args
        Num -> Int | Int '.' Digits
    """,
    "url": """
        U -> Scheme '://' Auth Host Port Path Query Frag
        Scheme -> 'http' | 'https' | 'ftp'
        Auth -> | | Word '@' | Word ':' Word '@'
        Host -> Label '.' Tld | Label '.' Host
        Label -> Lower | Label Lower | Label Digit
        Tld -> 'com' | 'org' | 'net'
        Port -> | ':' Digits
        Path -> | '/' Seg Path
        Seg -> SC | SC Seg
        SC -> Lower | Digit | '%' Hex Hex | '-'
        Query -> | '?' Pairs
        Pairs -> Pair | Pair '&' Pairs
        Pair -> Word '=' Seg
        Frag -> | '#' Word
    """,
    "s-expressions": """
        S -> Atom | '(' Ws ')' | '(' Ws Items Ws ')' | "'" S
        Items -> S | S Sp Items
        Atom -> Id | Int | '-' Int | '#t' | '#f' | '"' Str '"'
        Str -> | Letter Str | ' ' Str | Digit Str
    """,
    "sql": """
        Q -> 'SELECT ' Dist Cols ' FROM ' Tab Where Order Limit
        Dist -> | 'DISTINCT '
        Cols -> '*' | List
        List -> Col | Col ', ' List
        Col -> Word | Word '.' Word | Agg '(' Word ')'
        Agg -> 'COUNT' | 'MAX' | 'SUM'
        Tab -> Word | '(' Q ') AS ' Word | Word ' JOIN ' Word ' ON ' Cond
        Where -> | ' WHERE ' Cond
        Cond -> Cmp | Cmp ' AND ' Cond | Cmp ' OR ' Cond
        Cmp -> Val Op Val | 'NOT ' Cmp | '(' Cond ')' | Val Op Val
        Op -> ' = ' | ' < ' | ' > ' | ' <> ' | ' <= '
        Val -> Word | Digits | "'" Word "'"
        Order -> | ' ORDER BY ' Word Dir
        Dir -> | ' ASC' | ' DESC'
        Limit -> | ' LIMIT ' Digits
    """,
    "ini": """
        F -> Sec | Sec F
        Sec -> '[' Id ']' NL Lines
        Lines -> | Line Lines | Line
        Line -> Id Ws '=' Ws V NL | '#' Text NL
        V -> Int | 'true' | 'false' | '"' Text '"' | '[' Vs ']'
        Vs -> V | V ',' Ws Vs
        Text -> | Letter Text | ' ' Text | Digit Text
    """,
    "tiny": """
        P -> Ws Ss
        Ss -> S Ws | S Ws Ss
        S -> 'let' Sp Word Ws '=' Ws E Ws ';' | 'print' Ws '(' Ws E Ws ')' Ws ';'
        S -> 'while' Sp C Ws B | 'if' Sp C Ws B | 'if' Sp C Ws B Ws 'else' Ws B
        S -> 'return' Sp E Ws ';' | Word Ws '=' Ws E Ws ';'
        B -> '{' Ws '}' | '{' Ws Ss '}'
        C -> E Ws R Ws E | 'not' Sp C | C Sp 'and' Sp C
        R -> '<' | '==' | '!=' | '>='
        E -> T | T | E Ws O Ws T
        O -> '+' | '-' | '*'
        T -> Word | Digits | '(' Ws E Ws ')'
    """,
    "spaced-json": """
        J -> Ws V Ws
        V -> '{' Ws '}' | '{' Ms '}' | '[' Ws ']' | '[' Es ']' | Str | Num | 'true' | 'false'
        V -> 'null'
        Ms -> M | M ',' Ms
        M -> Ws Str Ws ':' J
        Es -> J | J ',' Es
        Str -> '"' Cs '"'
        Cs -> | Ch Cs
        Ch -> Letter | Digit | ' ' | Lower | '/' Esc
        Esc -> 'n' | 't' | '"' | 'u' Hex Hex Hex Hex
        Num -> Sg Int Fr Ex
        Sg -> | '-'
        Fr -> | '.' Digits
        Ex -> | 'e' Sg Digits | 'E' Sg Digits
    """,
    "css": """
        S -> R | R Osp S
        R -> Sels Osp '{' Ds '}'
        Sels -> Sel | Sel ',' Osp Sels
        Sel -> Sim | Sim ' ' Sel | Sim ' > ' Sel
        Sim -> Word | '.' Word | '#' Word | Word '.' Word | '*'
        Ds -> | D Ds | D
        D -> Word ':' Osp V ';'
        V -> Word | Digits Unit | '#' Hex Hex Hex | 'rgb(' Digits ',' Digits ',' Digits ')'
        Unit -> 'px' | 'em' | '%'
    """,
    "pascal": """
        P -> 'program' Sp Word Ws ';' Ws Vars Blk '.'
        Vars -> | 'var' Sp Ds
        Ds -> Names Ws ':' Ws Ty ';' Ws | Names Ws ':' Ws Ty ';' Ws Ds
        Names -> Word | Word ',' Ws Names
        Ty -> 'integer' | 'real'
        Blk -> 'begin' Sp Ss Sp 'end'
        Ss -> S | S ';' Ws Ss
        S -> Word Ws ':=' Ws E | Word Ws ':=' Ws E | Blk | 'if' Sp C Sp 'then' Sp S
        S -> 'while' Sp C Sp 'do' Sp S | 'write(' E ')'
        C -> E Ws R Ws E
        R -> '=' | '<' | '<>'
        E -> T | T | T Ws '+' Ws E | T Sp 'div' Sp E
        T -> Word | Digits | '(' E ')'
    """,
    "prolog": """
        P -> Cl | Cl NL P
        Cl -> T '.' | T ' :- ' B '.'
        B -> G | G ', ' B
        G -> T | '!' | X ' is ' A | X ' = ' X
        A -> V | Digits | A '+' A
        T -> Id | Id '(' Xs ')'
        Xs -> X | X ',' Xs
        X -> T | V | Digits | '[]' | '[' Xs ']' | '[' Xs '|' V ']'
        V -> Upper | Upper Word | '_'
    """,
    "c-expressions": """
        E -> O | O Ws '?' Ws E Ws ':' Ws E | Id Ws '=' Ws E
        O -> Q | O Ws '||' Ws Q | O Ws '&&' Ws Q
        Q -> S | S Ws '==' Ws S | S Ws '<' Ws S
        S -> U | S Ws Op Ws U
        Op -> '+' | '-' | '*'
        U -> P | '!' U | '-' U
        P -> Id | Int | '(' Ws E Ws ')' | Id '(' ')' | Id '(' As ')' | Id '[' E ']' | Id '.' Id
        As -> E | E Ws ',' Ws As
    """,
    "version-ranges": """
        R -> C | C ' || ' R | C ' ' C
        C -> Op V | V ' - ' V
        Op -> | '^' | '~' | '>=' | '<' | '>'
        V -> Int '.' Int '.' Int Pre Bd | Int '.' Int '.x' | Int '.x'
        Pre -> | | '-' Ids
        Bd -> | | '+' Ids
        Ids -> I | I '.' Ids
        I -> Word | Int
    """,
    "basic": """
        P -> Ln NL | Ln NL P
        Ln -> Digits ' ' St
        St -> 'LET ' V ' = ' E | 'PRINT ' Ps | 'GOTO ' Digits | 'IF ' E Rel E ' THEN ' St
        St -> 'FOR ' V ' = ' E ' TO ' E | 'NEXT ' V | 'END'
        Ps -> It | It '; ' Ps
        It -> E | '"' Word '"'
        Rel -> ' < ' | ' = ' | ' >= '
        E -> T | T | T ' + ' E | T ' * ' E
        T -> V | Digits | '(' E ')'
        V -> Upper | Upper Digit
    """,
    "xpath": """
        P -> Rel | '/' Rel | '//' Rel
        Rel -> St | St | St '/' Rel
        St -> N | N '[' C ']' | '.' | '..' | '@' Word
        N -> Word | '*' | 'text()'
        C -> Digits | Rel | Rel '=' "'" Word "'" | C ' and ' C | 'not(' C ')'
    """,
    "dot": """
        G -> K Sp Word Ws '{' Ws Ss '}'
        K -> 'graph' | 'digraph'
        Ss -> St Ws ';' Ws | St Ws ';' Ws Ss
        St -> Ch | Ch Ws '[' As ']' | Word Ws '=' Ws V
        Ch -> Word | Word Ws '->' Ws Ch
        As -> Word '=' V | Word '=' V ',' Ws As
        V -> Word | Digits | '"' Word '"'
    """,
    "units": """
        Q -> Num Osp U
        Num -> Sg Digits | Sg Digits '.' Digits
        Sg -> | '-'
        U -> F | F '*' U | F '/' U
        F -> B | B '^' Sg NZ
        B -> 'kg' | 'm' | 's' | 'mol' | '(' U ')'
    """,
    "nginx": """
        C -> D | D Ws C
        D -> Id Sp As ';' | Id Ws '{' Ws C Ws '}' | Id Sp A Sp '{' Ws C Ws '}'
        As -> A | A | A Sp As
        A -> Word | Digits | Digits 'k' | Pa | '$' Word
        Pa -> '/' Word | '/' Word Pa
    """,
    "search": """
        Q -> T | T | T ' ' Q | T ' OR ' Q
        T -> A | '-' A | Word ':' A
        A -> Word | Word '*' | '"' Ph '"' | '(' Q ')' | '[' Digits ' TO ' Digits ']'
        Ph -> Word | Word ' ' Ph
    """,
    "templates": """
        D -> N | N D
        N -> Word | '{{' Osp E Osp '}}' | '{% if ' E ' %}' D '{% end %}'
        N -> '{% for ' Word ' in ' E ' %}' D '{% end %}'
        E -> P | E '|' Word | E '|' Word '(' Int ')'
        P -> Word | P '.' Word | P '[' Int ']'
    """,
    "schemas": """
        F -> M NL | M NL F
        M -> 'message ' T ' {' Fs '}' | 'enum ' T ' {' Es '}'
        Fs -> | Osp Rep Ty ' ' Id ' = ' Int ';' Fs | Osp M Fs
        Rep -> | 'repeated '
        Ty -> T | 'int32' | 'string' | 'map<' Ty ',' Ty '>'
        Es -> Upper ' = ' Int ';' | Upper ' = ' Int ';' Es
        T -> Upper Word
    """,
    "spreadsheet": """
        F -> '=' E
        E -> T | T O E
        O -> '+' | '*' | '&'
        T -> R | Digits | Digits '%' | '"' Word '"' | Fn '(' As ')' | '(' E ')'
        Fn -> 'SUM' | 'MIN' | 'ROUND'
        As -> A | A ';' As
        A -> E | R ':' R
        R -> Fix Upper Fix NZ | Fix Upper Fix NZ Digits
        Fix -> | '$'
    """,
}

# Nothing in the learner was changed for the sake of these.
UNSEEN = {
    "types": """
        T -> A | A Ws '->' Ws T | A Ws '|' Ws T
        A -> N | N '<' Ts '>' | '(' Ws Ts Ws ')' | A '[]' | A '?'
        Ts -> T | T ',' Ws Ts
        N -> Upper Word
    """,
    "cron": """
        C -> L NL | L NL C
        L -> F Sp F Sp F Sp Cmd | '@daily' Sp Cmd | Id Osp '=' Osp Word
        F -> I | I ',' F
        I -> '*' | Int | Int '-' Int | '*/' Int
        Cmd -> Word | '/' Word | Cmd ' ' Word
    """,
    "bibtex": """
        B -> E | E NL B
        E -> '@' K '{' Id ',' Ws Fs Ws '}'
        K -> 'article' | 'book'
        Fs -> F | F ',' Ws Fs
        F -> Word Ws '=' Ws V
        V -> A | A Ws '#' Ws V
        A -> Digits | Word | '"' Word '"' | '{' Word '}'
    """,
    "lambda": """
        T -> Ap | 'fn' Sp Id Ws '=>' Ws T | 'let' Sp Id Ws '=' Ws T Sp 'in' Sp T
        Ap -> A | A | Ap Sp A
        A -> Id | Id | Int | '(' T ')' | '[' Ws ']'
    """,
    "headers": """
        H -> L | L NL H
        L -> N ':' Ws Vs
        N -> Upper Word | Upper Word '-' N
        Vs -> V | V Osp ',' Osp Vs
        V -> Word | Word '/' Word | V ';' Osp Word '=' P
        P -> Word | Digits | '0.' Digits | '"' Word '"'
    """,
    "filters": """
        F -> C | C | C Ws '&&' Ws F | C Sp 'or' Sp F
        C -> P Ws Op Ws V | '!' C | '(' F ')' | P Sp 'in' Ws '{' Vs '}'
        Op -> '==' | '!=' | '>' | '~'
        P -> Word | P '.' Word
        Vs -> V | V Sp Vs
        V -> Int | '-' Int | '"' Word '"'
    """,
}


def text_language(name: str) -> Grammar:
    """One of the grammars, over characters."""
    members = [Rule(lhs, (Terminal(c),)) for lhs, characters in CLASSES.items() for c in characters]
    placeholders = "".join(f"{lhs} -> '?'\n" for lhs in CLASSES)
    grammar = Grammar.from_text((SEEN | UNSEEN)[name] + COMMON + placeholders, "chars")
    rules = [rule for rule in grammar.rules if rule.lhs not in CLASSES]
    return trim(replace(grammar, rules=rules + members))
