import pytest
from noting import debates_in, groups, merging_scores, noted

from hustings.schemas.notes import final_references


def named(label, *names, speaker="CHAIR"):
    return f"{speaker}: " + ", and ".join(f"<{label}>{name}</{label}>" for name in names)


def sizes(script):
    return sorted(map(len, groups(noted(script))))


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("person", ["Senator Kennedy", "Jack Kennedy", "Kennedy", "John F. Kennedy", "Sen. Kennedy", "KENNEDY's"]),
        ("person", ["Thatcher", "Mrs Thatcher", "Prime Minister Margaret Thatcher", "Maggie Thatcher"]),
        ("person", ["bin Laden", "Osama Bin Laden"]),
        ("person", ["Inés", "Councillor Inés Calderón", "Ms. Calderon"]),
        ("location", ["U.S.", "United States", "America", "the USA"]),
        ("organization", ["OBR", "Office for Budget Responsibility"]),
        ("organization", ["Department of Defense", "DOD", "U.S. Defense Department"]),
        ("party", ["Tories", "Conservative Party", "Conservatives"]),
        ("law", ["Clean Water Act", "Clean Water", "clean water bill"]),
    ],
)
def test_the_names_of_one_thing_are_one_entity_in_either_order(label, names):
    assert sizes(named(label, *names)) == sizes(named(label, *names[::-1])) == [len(names)]


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("person", ["Jack Kennedy", "Robert Kennedy", "Ted Kennedy"]),
        ("person", ["Bill Clinton", "Mrs. Clinton"]),
        ("person", ["President Bush", "Governor Bush"]),
        ("person", ["George W. Bush", "George H. W. Bush"]),
        ("location", ["North Korea", "South Korea", "Washington", "Latin America", "America"]),
        ("event", ["World War I", "World War II"]),
        ("law", ["Medicare", "Medicaid", "Companies Act 1985", "Companies Act 2006"]),
    ],
)
def test_namesakes_stay_apart(label, names):
    assert sizes(named(label, *names)) == sizes(named(label, *names[::-1])) == [1] * len(names)


def test_an_entity_is_tied_to_its_speaker_before_or_after_they_speak():
    debate = noted("""
        CHAIR: Welcome, <person>Secretary Clinton</person>, and <person>Donald</person>.
        CLINTON: Thank you.
        TRUMP: I am <person>Donald Trump</person>.
        CLINTON: Ask <person>Bill Clinton</person> about <person>Mr. Trump</person>.
        TRUMP: I'm asking <person>Hillary Clinton</person>.
    """)
    references = final_references(each.notes for each in debate).values()
    assert [each.speaker for each in references] == ["CLINTON", "TRUMP", "TRUMP", None, "TRUMP", "CLINTON"]


def test_merging_on_the_dev_debates(shared):
    scores = merging_scores("dev", debates_in(shared / "corpus/dev.jsonl"))
    assert scores["precision"] > 0.95
    assert scores["recall"] > 0.85
