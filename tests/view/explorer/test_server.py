import threading

import httpx
import pytest
from hypothesis import given
from small_tables import and_degenerate_tables, tables

import lattice
from lattice.progress import report
from lattice.view.explorer.answers import Answers
from lattice.view.explorer.ids import concept_at, id_of

SENTENCES = ["the man died", "the dog died", "we saw the man", "he died at noon"]


@pytest.fixture(scope="module")
def client(serve):
    address = serve(lattice.substring_table(SENTENCES))
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


@given(tables())
@and_degenerate_tables
def test_every_concept_has_an_id_that_leads_back_to_it(table):
    for concept in lattice.build(table):
        assert concept_at(table, id_of(concept)) == concept


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:8000"}, 200),
        ({"host": "example.org"}, 400),
        ({"host": "127.0.0.1.example.org"}, 400),
        ({"origin": "http://example.org"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_only_the_explorers_own_page_is_answered(client, headers, status):
    assert client.get("/api/about", headers=headers).status_code == status
    assert client.post("/api/stop", headers=headers).status_code == status


def test_no_request_names_a_file_or_an_oracle(client):
    assert client.get("/static/main.js").status_code == 404
    assert client.get("/api/learn?learner=mdl").status_code == 405
    assert client.post("/api/learn?learner=mdl&oracle=json:loads").status_code == 400
    assert "no such learner" in client.post("/api/learn?learner=task").json()["refusal"]
    assert "no such format" in client.get("/api/grammar-file?format=a.cfg").json()["refusal"]


@pytest.mark.parametrize(
    "question",
    [
        "concept?id=r999",
        "concept?id=r-1",
        "concept?id=",
        "overview?size=9999",
        "cells?rows=0&columns=x",
    ],
)
def test_a_bad_parameter_is_refused(client, question):
    assert "refusal" in client.get(f"/api/{question}").json()


@pytest.mark.parametrize(
    ("window", "context", "expected"),
    [
        (None, "_ died", [["", "the dog", " died"], ["", "the man", " died"]]),
        (1, "saw _ ⊣", [["we saw ", "the man", ""]]),
        (1, "⊢ _ at", [["", "he died", " at noon"]]),
    ],
)
def test_sentences_show_a_string_in_one_of_the_concepts_contexts(window, context, expected):
    answers = Answers(lattice.substring_table(SENTENCES, window=window), "sample")
    found = answers.concept(answers.search(context)["exact"]["id"])["sentences"]
    assert sorted(found)[-len(expected) :] == expected


def test_a_learner_shows_progress_and_can_be_stopped(monkeypatch):
    begun, stopped, ended = threading.Event(), threading.Event(), threading.Event()

    def slow_learner(*_, **__):
        try:
            report("Thinking", 3, 10)
            begun.set()
            stopped.wait(60)
            report("Thinking", 4, 10)
        finally:
            ended.set()

    monkeypatch.setattr("lattice.view.explorer.learning.learn", slow_learner)
    answers = Answers(lattice.substring_table(SENTENCES), "sample")
    answers.learn("mdl")
    assert begun.wait(60)
    assert answers.grammar()["progress"].items() >= {"stage": "Thinking", "done": 3}.items()
    answers.stop()
    stopped.set()
    assert ended.wait(60)
    assert [answers.grammar()[key] for key in ("progress", "error", "grammar")] == [None] * 3
