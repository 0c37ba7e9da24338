import json
import re

from hustings.stream.documents.read import read_resolution


def entry(french, english=None, kind="paragraph"):
    return {"type": kind, "text_fr": french, "text_en": english or french}


def test_clutter_goes_and_broken_paragraphs_are_joined():
    entries = [
        entry("<!-- image -->"),
        entry("Assemblée générale", kind="heading"),
        entry("Point 3 de l'ordre du jour"),
        entry("99/1. Les ports", kind="heading"),
        entry("L'Assemblée générale ,", "The General Assembly,", "heading"),
        entry("Notant  que les ports de la", "Noting that the ports of the"),
        entry("\\_" * 15),
        {"type": "list", "items_fr": ["1 Voir résolution 98/1."], "items_en": ["1 See resolution 98/98."]},
        entry("99-12345 (F)"),
        entry("région sont fermés,", "region are closed,"),
        {"type": "list", "items_fr": ["1. Prie :", "a ) D'agir."], "items_en": ["1. Requests:", "(a) To act."]},
        entry("52 e séance plénière 3 novembre 2003"),
        entry("[Adoptée par 32 voix :"),
        entry("Bénin, Brésil]"),
    ]
    resolution = read_resolution("A-RES-99-1.json", json.dumps(entries).encode())
    assert (resolution.name, resolution.title) == ("A-RES-99-1", "99/1. Les ports")
    assert [(each.text, each.english) for each in resolution.paragraphs] == [
        ("L'Assemblée générale,", "The General Assembly,"),
        ("Notant que les ports de la région sont fermés,", "Noting that the ports of the region are closed,"),
        ("1. Prie : a ) D'agir.", "1. Requests: (a) To act."),
    ]


def test_translations_that_do_not_pair_up_are_left_out():
    entries = [{"type": "list", "items_fr": ["Notant ceci,", "1. Décide cela."], "items_en": ["1. Decides that."]}]
    assert [each.english for each in read_resolution("file", json.dumps(entries).encode()).paragraphs] == [None, None]


def test_the_corpus_keeps_every_numbered_paragraph_and_no_clutter(shared):
    paths = sorted((shared / "resolutions/unlabelled").iterdir())
    assert paths
    for path in paths:
        texts = [each.text for each in read_resolution(path.name, path.read_bytes()).paragraphs]
        items = [item for each in json.loads(path.read_bytes()) for item in each.get("items_fr", [])]
        numbers = [found[0] for item in items if (found := re.match(r"\d+\. ", item))]
        assert all(sum(text.startswith(n) for text in texts) >= numbers.count(n) for n in numbers), path.name
        assert not [text for text in texts if re.search(r"<!--|___|^Distr\.|^\d+ e séance", text)], path.name
