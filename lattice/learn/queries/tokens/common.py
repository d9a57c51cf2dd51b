"""What programming languages have in common. These are only candidates: the oracle decides."""

OPERATORS = r"""
    + - * / < > | <= >= <> == != % ^ & ~ ! = . , : ; ? @ # $ \  ~= === !== <=> =~ && || ?? << >> >>>
    ** // ++ -- .. ... :: -> => <- |> ?. := += -= *= /= %= &= |= ^= <<= >>= **= //=
""".split()  # noqa: SIM905

KEYWORDS = """
    if then else elif elseif elsif fi unless switch case default match when while until do done for
    foreach in of to step loop repeat break continue goto return yield pass begin end try catch
    except finally throw raise assert with as from import export include use using package module
    namespace def fn func function lambda class struct union enum interface type typedef extends
    implements new delete del var let const val local global nonlocal static extern public private
    protected final abstract volatile inline register auto async await void int long short char
    float double bool boolean string signed unsigned this self
    super and or not xor is div mod sizeof typeof instanceof print
""".split()  # noqa: SIM905

# These are tried even in a language that has no names.
LITERALS = ("true", "false", "True", "False", "null", "nil", "None")

# These are tried too if keywords may be written in any case.
QUERY_KEYWORDS = """
    select distinct all where group order by having limit offset asc desc join inner outer left
    right full cross natural on intersect like glob regexp between exists escape collate insert
    replace into values update set create drop alter add rename column table view index trigger
    unique primary foreign key references check constraint temporary temp cascade commit rollback
    transaction recursive returning isnull notnull autoincrement
""".split()  # noqa: SIM905

# How a comment opens and closes. Longer openers stand before those that begin them.
COMMENTS = (
    ("/*", "*/"), ("<!--", "-->"), ("(*", "*)"), ("{-", "-}"), ("--[[", "]]"), ("#|", "|#"),
    ("//", "\n"), ("#", "\n"), ("--", "\n"), ("-- ", "\n"), (";", "\n"), ("%", "\n"),
)  # fmt: skip

QUOTES = (('"""', '"""'), ("'''", "'''"), ('"', '"'), ("'", "'"), ("`", "`"), ("[[", "]]"))
STRING_PREFIXES = ("r", "b", "u", "f", "U", "L", "N", "u8")
BRACKETS = ("()", "[]", "{}", "<>", ("[[", "]]"), ("{{", "}}"))
# Marks that a name may hold besides letters, digits and the underscore.
NAME_MARKS = "-.:$?!'"
# Marks that may begin an escape. In ESCAPES the backslash stands for the one that does.
ESCAPE_MARKS = "\\/^`~"

_HEX = "[0-9a-fA-F]"
# In each list below, a pattern is passed over if those before it that hold have all its strings.
ESCAPES = (
    rf"\\x{_HEX}{_HEX}", rf"\\x{_HEX}+", rf"\\u{_HEX}{{4}}", rf"\\u[0-9a-cefA-CEF]{_HEX}{{3}}",
    r"\\u[0-9a-f]{4}", rf"\\U{_HEX}{{8}}", rf"\\U000{_HEX}{{5}}", rf"\\u\{{{_HEX}+\}}",
    r"\\[0-7][0-7]?[0-7]?", r"\\[0-2][0-9][0-9]", "\\\\\r\n", f"%{_HEX}{_HEX}", r"\{\{", r"\}\}",
    r"\{[a-z]\}", r"\$\{[a-z]+\}", r"\$[a-z]+", "&[a-z]+;", "&(amp|lt|gt|quot|apos);",
    "&#(9|10|13|3[2-9]|[4-9][0-9]|[1-9][0-9][0-9][0-9]?);",
    f"&#x([2-9a-fA-F]{_HEX}|[1-9a-cA-C]{_HEX}{_HEX}{_HEX}?);",
)  # fmt: skip

# A pattern that has one of these strings often fails on that alone.
EDGE_CASES = ("\\ud800", "\\199", "0x.f")

# I stands for the language's integers.
FRACTIONS = (r"I\.[0-9]+", r"I\.", r"\.[0-9]+")
OTHER_INTEGERS = (
    f"0[xX]{_HEX}+", f"0x{_HEX}+", "0x[0-9A-F]+", "0X[0-9A-F]+", "0[bB][01]+", "0b[01]+",
    "0[oO][0-7]+", "0o[0-7]+", "0[0-7]+", "[1-9][0-9]*(_[0-9]+)+",
)  # fmt: skip
_HEX_FRACTION = rf"0[xX]({_HEX}+(\.{_HEX}*)?|\.{_HEX}+)"
OTHER_FRACTIONS = (_HEX_FRACTION + r"([pP][+\-]?[0-9]+)?", _HEX_FRACTION + r"[pP][+\-]?[0-9]+")
NUMBER_SUFFIXES = (
    "([uU]([lL]|ll|LL)?|([lL]|ll|LL)[uU]?)", "[lL]", "[uU]", "[fF]", "[dD]", "[jJ]", "n",
)  # fmt: skip
