"""The page in a real Chromium, live and as one file."""

import re
from xml.etree import ElementTree

import pytest
from pictures import ODD_NAMES, SVG
from playwright.sync_api import expect
from small_tables import random_table

import lattice
from lattice.fca.table import Table

both_forms = pytest.mark.parametrize("form", ["live", "offline"])


@pytest.fixture(scope="module")
def man_and_dog(fixtures):
    return lattice.substring_table(lattice.read_corpus(fixtures / "examples" / "man-and-dog.txt"))


def node(page, line):
    """The node that has this line of text."""
    return page.locator("#scene .node").filter(has=page.get_by_text(line, exact=True)).first


def section(page, title):
    return page.locator("aside section:visible", has=page.locator("h3", has_text=title))


def search(page, text):
    page.fill("#query", text)
    page.press("#query", "Enter")


@both_forms
def test_selecting_in_one_pane_selects_in_all(explore, man_and_dog, form):
    page = explore(man_and_dog, form)
    expect(page.locator("#scene .node")).to_have_count(24)
    expect(page.locator("#scene .edge")).to_have_count(41)

    node(page, "□ died").click()
    expect(section(page, "Strings").locator(".chip")).to_have_count(4)
    expect(page.locator("#scene .node.above")).to_have_count(1)
    expect(page.locator("#scene .node.below")).to_have_count(3)
    expect(page.locator("#cells text.inside")).to_have_count(4 + 1)
    expect(
        section(page, "In the text").locator("li", has_text="he died").locator("mark")
    ).to_have_text("he")

    page.locator("#cells text.row", has_text="the dog").first.click()
    expect(page.locator("#concept h2")).to_have_text("the dog")
    expect(node(page, "the man kicked □")).to_have_attribute("aria-pressed", "true")
    expect(section(page, "Implications").locator("li")).to_have_text("the man kicked □⇒□ died")
    section(page, "Rules").locator("summary").click()
    expect(section(page, "Rules").locator("li")).to_have_text("the man kicked the dog")

    page.go_back()
    expect(section(page, "Strings").locator(".chip")).to_have_count(4)
    page.reload()
    expect(node(page, "□ died")).to_have_attribute("aria-pressed", "true")


@both_forms
def test_two_concepts_give_their_meet_join_and_product(explore, man_and_dog, form):
    page = explore(man_and_dog, form)
    node(page, "□ is angry").click()
    node(page, "the man kicked □").click(modifiers=["Shift"])
    expect(section(page, "Meet").locator(".link")).to_contain_text("∅")
    expect(section(page, "Join").locator(".link")).to_contain_text("4 × 1")

    node(page, "□ died").click()
    page.get_by_text("Combine with…").click()
    node(page, "the man □").click()
    # "he is angry" is no sentence of the sample, but "the man is angry" is.
    expect(section(page, "Product").locator(".link").first).to_contain_text("all strings")
    node(page, "□ is angry").click()
    node(page, "the man □").click(modifiers=["Shift"])
    expect(section(page, "Product").locator(".link").first).to_contain_text("he died")


@both_forms
def test_search_lands_on_a_concept_or_offers_near_matches(explore, man_and_dog, form):
    page = explore(man_and_dog, form)
    search(page, "the _ died")
    expect(page.locator("#concept h2")).to_contain_text("dog")
    search(page, "kicked the dgo")
    expect(page.locator("#found-note")).to_contain_text("is not in the table")
    page.locator("#matches span", has_text=re.compile("^kicked the dog$")).click()
    expect(page.locator("#concept h2")).to_contain_text("is angry")

    page.goto(page.url.partition("#")[0] + "#concept=r9999")
    expect(page.locator("#concept [role=alert]")).to_be_visible()


def test_the_keyboard_walks_the_diagram(explore, man_and_dog):
    page = explore(man_and_dog)
    page.keyboard.press("/")
    page.keyboard.type("the man\n")
    expect(node(page, "□ is angry")).to_have_attribute("aria-pressed", "true")
    page.focus("#save")
    for key in ("Tab", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(node(page, "□ died")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.locator("#concept h2")).to_have_text("Pick a concept")


def test_the_view_pans_zooms_changes_size_and_is_saved(explore, man_and_dog):

    page = explore(man_and_dog, "offline")
    before = node(page, "□ died").bounding_box()
    page.mouse.move(before["x"] + 5, before["y"] + 5)
    page.mouse.down()
    page.mouse.move(before["x"] + 105, before["y"] + 5)
    page.mouse.up()
    assert node(page, "□ died").bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=2)
    expect(page.locator("#scene .selected")).to_have_count(0)
    page.click("#zoom-in")
    assert node(page, "□ died").bounding_box()["width"] > 1.2 * before["width"]

    page.fill("#size", "1")
    expect(page.locator("#shown")).to_have_text("10 of 24 concepts")
    with page.expect_download() as download:
        page.click("#save")
    texts = list(ElementTree.parse(download.value.path()).iter(f"{SVG}text"))
    assert [text.text for text in texts] == page.locator("#scene text").all_text_contents()
    assert all(text.get("fill").startswith("rgb") for text in texts)

    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.click("#theme")
    expect(page.locator("body")).not_to_have_css("background-color", light)


def test_a_grammar_is_learnt_located_tried_and_downloaded(explore):
    page = explore(lattice.substring_table(["c", "a c b"]))
    page.click("#tab-grammar")
    page.select_option("#grammar select", "substitutable")
    page.get_by_role("button", name="Learn").click()
    expect(page.locator("#scene .node", has=page.locator(".badge"))).to_contain_text(["a c b"])

    page.fill("#grammar input", "a a c b b")
    page.press("#grammar input", "Enter")
    expect(page.locator(".tree .word")).to_have_text(list("aacbb"))
    page.fill("#grammar input", "a c c")
    page.press("#grammar input", "Enter")
    expect(page.locator(".verdict")).to_contain_text("Rejected at token 3")

    with page.expect_download() as download:
        page.get_by_role("button", name=".cfg").click()
    assert lattice.Grammar.from_text(download.value.path().read_text()).accepts("a a a c b b b")


def test_an_offline_page_shows_a_given_grammar(explore):
    grammar = lattice.Grammar.from_text("S -> 'a' S 'b' | 'c'")
    page = explore(lattice.substring_table(["c", "a c b"]), "offline", grammar)
    page.click("#tab-grammar")
    expect(page.locator(".production p").first).to_have_text("S → a S b | c")
    page.locator(".production button").first.click()
    expect(page.locator("#scene .selected .badge")).to_have_text("S")


def test_categories_lead_to_concepts(explore):
    sentences = [f"{a} {b} {c}" for a in "abcd" for b in "klmnop" for c in "uvwxyz"]
    page = explore(lattice.substring_table(sentences, max_length=1))
    page.click("#tab-categories")
    cluster = page.locator(".cluster", has=page.get_by_text("k", exact=True))
    expect(cluster.locator(".chip")).to_have_text(list("klmnop"))
    cluster.locator(".chip").first.click()
    expect(page.locator("#cells text.row.inside")).to_have_count(6)


def test_a_concept_outside_the_picture_brings_its_neighbourhood(explore):
    page = explore(random_table(30, 12, 0.4, seed=0))
    expect(page.locator("#tab-grammar")).to_be_hidden()
    search(page, "g7")
    expect(page.locator("#scope-around")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#scene .node:not(.selected, .above, .below)")).to_have_count(0)
    expect(section(page, "Objects")).to_contain_text("g7")


def test_the_table_draws_only_what_is_in_sight_of_100_000_rows(explore):
    page = explore(Table.from_rows([[row % 3] for row in range(100_000)]))
    page.locator("#scroller").evaluate("scroller => scroller.scrollTo(0, scroller.scrollHeight)")
    expect(page.locator("#cells text.row").last).to_contain_text("99999")
    assert page.locator("#cells *").count() < 100


@both_forms
def test_names_stay_text(explore, form):
    page = explore(lattice.substring_table([f"{name} x" for name in ODD_NAMES]), form, title="<i>")
    search(page, "_ x")
    section(page, "Strings").get_by_text("Show more").click()
    assert sorted(section(page, "Strings").locator(".chip").all_text_contents()) == sorted(
        ODD_NAMES
    )
    expect(page.locator("h1")).to_have_text("<i>")
    assert page.evaluate("window.broken") is None


def test_a_failure_says_what_happened_and_can_be_tried_again(explore, man_and_dog):
    page = explore(man_and_dog)
    page.evaluate("() => { window.real = fetch; fetch = () => Promise.reject(new TypeError()) }")
    node(page, "□ died").click()
    expect(page.locator("#concept [role=alert]")).to_contain_text("does not answer")
    page.evaluate("() => { fetch = window.real }")
    page.locator("#concept").get_by_text("Try again").click()
    expect(section(page, "Strings").locator(".chip")).to_have_count(4)
