import json

from lattice.cli import implications


def test_the_basis_and_the_rules(run, fixtures):
    path = fixtures / "messy/clean.cxt"
    assert "      1  has fur, farmed → swims\n" in run("implications", path).stdout
    found = json.loads(run("implications", path, "--min-confidence", 0.6, "--json").stdout)
    rule = {"premise": [], "conclusion": ["swims"], "support": 4, "confidence": 4 / 6}
    assert found["association_rules"][0] == rule


def test_a_check_that_fails_has_status_1(run, fixtures):
    path = fixtures / "messy/clean.cxt"
    assert run("implications", path, "--check", "flies, swims -> farmed").exit_code == 0
    result = run("implications", path, "--check", "flies -> lays eggs")
    assert result.exit_code == 1
    assert result.stdout.startswith('No: "bat" has the premise, but lacks lays eggs.')


def test_on_text_some_string_supports_each(run, fixtures):
    path = fixtures / "examples/man-and-dog.txt"
    sentences = {tuple(line.split()) for line in path.read_text().splitlines()}
    strings = {" ".join(s[i:j]) for s in sentences for i in range(9) for j in range(9)}

    def fitting(contexts):
        return {
            s
            for s in strings
            if all(tuple(c.replace("□", s).split()) in sentences for c in contexts)
        }

    listed = json.loads(run("implications", path, "--json").stdout)["implications"]
    assert listed
    for implication in listed:
        assert fitting(implication["premise"]) <= fitting(implication["conclusion"])
        assert len(fitting(implication["premise"])) == implication["support"] > 0
    assert run("implications", path, "--check", "_ is angry -> _ is angry").exit_code == 0


def test_an_endless_listing_is_refused_but_can_be_counted(run, fixtures, monkeypatch):
    monkeypatch.setattr(implications, "MAX_NAMES", 5)
    path = fixtures / "messy/clean.cxt"
    assert "--top" in run("implications", path).stderr
    assert run("implications", path, "--top", 0).stdout.startswith("6 implications")
