import re
from base64 import b64decode

import lattice
from lattice.cfg.tree import Tree
from lattice.fca.table import Table
from lattice.view.notebook import html


def images(fragment):
    return [b64decode(data).decode() for data in re.findall(r'base64,(.*?)"', fragment)]


def test_a_table_shows_its_crosses_and_its_names_as_text():
    shown = Table.from_rows([[0, 1], [1]], ["<b>", "carp"], ["flies", "swims"])._repr_html_()
    assert "<th>&lt;b&gt;</th><td>×</td><td>×</td>" in shown
    assert "<th>carp</th><td></td><td>×</td>" in shown


def test_a_large_table_shows_a_corner():
    shown = html(Table.from_rows([[row] for row in range(500)]))
    assert shown.count("<tr>") == 31
    assert "500 × 500, 500 crosses; the first 30 × 24 are shown" in shown


def test_a_lattice_shows_its_diagram():
    concepts = lattice.build(["a b", "c b"])
    (image,) = images(concepts._repr_html_())
    assert image.count('class="node"') == len(concepts)


def test_a_grammar_shows_its_rules_and_a_parse_its_trees():
    grammar = lattice.Grammar.from_text("S -> S S | '<'")
    assert "S → S S | &lt;" in grammar._repr_html_()
    assert len(images(grammar.parse("< < <")._repr_html_())) == 2
    assert "with 14 trees. Here are 4" in html(grammar.parse("< < < < <"))
    assert "word 2, &quot;&lt;b&gt;&quot;" in html(grammar.parse("< <b>"))


def test_a_tree_too_large_to_draw_is_written():
    assert Tree("S", ("a",) * 3000)._repr_html_().startswith("<pre>(S a a")
