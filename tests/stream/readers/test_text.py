"""Written transcripts: labels, times, titles and stage directions."""

import pytest

A, B = "We should build homes.", "We cannot afford them."


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("RUIZ", "OKAFOR"),
        ("Ana Ruiz", "Tom Okafor"),
        ("ana", "tom"),
        ("Ana", "tom okafor"),
        ("Q", "A"),
        ("Speaker 1", "Speaker 2"),
        ("Speaker One", "Speaker Two"),
        ("SPEAKER_00", "spk_1"),
        ("0", "1"),
        ("MR. McGEE", "Dr. Ana van der Berg"),
        ("SEN. ANA RUIZ (D-NM), PRESIDENTIAL CANDIDATE", "UNIDENTIFIED MALE"),
        ("The First Minister (Ana Ruiz)", "Tom O’Neill"),
        ("Ruiz, Ana", "Ruiz, Tom"),
        ("Will May", "Theresa So"),
        ("李明", "Ольга"),
        ("MODERATOR", "QUESTION"),
        ("Ana Ruiz (she/her)", "Tom's iPhone"),
        ("Leader of the Opposition", "Minister for Health"),
    ],
)
def test_labels_that_appear_once(one, other, said):
    assert said(f"{one}: {A}\n{other}: {B}\n") == [(one, A), (other, B)]


@pytest.mark.parametrize(
    "clause",
    [
        "Here is my plan: build.",
        "HERE IS MY PLAN: BUILD.",
        "First: build.",
        "Number One: build.",
        "Look: it works.",
        "The answer: build.",
        "My question to Tom Okafor: why?",
        "Tom, I ask you: why?",
        "Senator Okafor, a question: why?",
        "Mr. Okafor said: no.",
        "10:30 is too late.",
        "We close at 10:30",
        "John 3:16 says so.",
        "See https://example.org for more.",
        "housing: that is the issue.",
        "The Bottom Line: build.",
    ],
)
@pytest.mark.parametrize("names", [("RUIZ", "OKAFOR"), ("Ana Ruiz", "Tom Okafor")])
def test_a_colon_in_speech_is_not_a_speaker(clause, names, said):
    text = f"{names[0]}: {A}\n\n{clause}\n\n{names[1]}: {B}\n"
    assert said(text) == [(names[0], f"{A} {clause}"), (names[1], B)]


def test_a_capitalised_topic_is_not_a_speaker_where_labels_are_in_capitals(said):
    found = said(f"RUIZ: {A}\nOKAFOR: {B}\n" * 2 + "Social Security: keep it.\n")
    assert found[-1] == ("OKAFOR", f"{B} Social Security: keep it.")


@pytest.mark.parametrize(
    "layout",
    [
        "{name} (1:02):\n{text}\n",
        "{name}: (01:02)\n{text}\n",
        "{name} (00:01:02): {text}",
        "{name} [00:01:02]: {text}",
        "{name}: [00:01:02] {text}",
        "{name} ( 01:02 ):\n{text}\n",
        "{name}  1:02  \n{text}\n",
        "{name} 1:02\n{text}\n",
        "{name}   1:02\n{text}\n",
        "{name} - 01:02\n{text}\n",
        "{name}: 01:02 {text}",
        "[00:01:02] {name}: {text}",
        "00:01:02 {name}: {text}",
        "00:01:02\t{name}:\t{text}",
        "1:02 {name}: {text}",
        "00:01:02\n{name}: {text}",
        "00:01:02 {name}\n{text}\n",
        "{name}\n00:01:02\n{text}\n",
        "[{name}] 00:01:02\n{text}\n",
        "[00:01:02.000 --> 00:01:05.000] {name}: {text}",
        "**{name}** (01:02): {text}",
    ],
)
def test_layouts_with_times(layout, turns):
    spoken = [("Ana Ruiz", A), ("Tom Okafor", B)]
    found = turns("\n".join(layout.format(name=name, text=text) for name, text in spoken))
    assert [(turn.speaker, turn.text, turn.start) for turn in found] == [(*pair, 62) for pair in spoken]


@pytest.mark.parametrize(
    "layout",
    ["{}:{}", "{} : {}", "{}:\n{}", "  {}:\t{}", "**{}:** {}", ">> {}: {}", "- {}: {}", "[{}]: {}", "{}\n{}\n"],
)
def test_layouts_without_times(layout, said):
    spoken = [("RUIZ", A), ("OKAFOR", B)] * 2
    assert said("\n".join(layout.format(*pair) for pair in spoken)) == spoken


@pytest.mark.parametrize(
    "heading",
    [
        "Mayoral Debate: Free Buses\nMarch 4, 2025",
        "Marlow Bay: The Race for City Hall",
        "MARLOW BAY DEBATE: FREE BUSES",
        "Should Buses Be Free?",
        "Date: March 4, 2025\nLocation: City Hall\nModerator: Dana Whitlock",
        "PARTICIPANTS:\nAna Ruiz (D) and\nTom Okafor (R)\nMODERATOR:\nDana Whitlock (Bay News)",
        "PARTICIPANTS:\nMayor Ana Ruiz (D);\nTom Okafor, Jr.\nMODERATORS:\nDana Whitlock (Bay News); and\nLee Park",
        "The following is a transcript of the debate, lightly edited for clarity.",
        "Aired March 4, 2025 - 21:00 ET\nTHIS IS A RUSH TRANSCRIPT. THIS COPY MAY NOT BE IN ITS FINAL FORM.",
        "Debate\nTue, Mar 04, 2025 7:00PM • 45:12\nSUMMARY KEYWORDS\nbuses, fares, budget\nSPEAKERS\nRuiz, Okafor",
        "Exported 2025-03-04 19:00",
        "# Debate\n---",
    ],
)
def test_a_heading_is_not_speech(heading, said):
    assert said(f"{heading}\n\nRUIZ: {A}\nOKAFOR: {B}\n") == [("RUIZ", A), ("OKAFOR", B)]


@pytest.mark.parametrize("after", ["", f"\nRUIZ: {A}"])
@pytest.mark.parametrize(
    "speech",
    [
        "Good evening, and welcome.",
        "Good evening and welcome to the debate between\nAna Ruiz and\nTom Okafor.",
        "Good evening, we\nbegin now.",
    ],
)
def test_speech_under_a_title_is_kept_though_it_has_no_label(speech, after, said):
    assert said(f"The Debate\n{speech}{after}")[0] == ("", speech.replace("\n", " "))


@pytest.mark.parametrize("first", ["Hello", "Good Evening", "Thank You Dana", "GOOD EVENING", "Dana Whitlock here"])
def test_a_short_first_turn_is_not_a_title(first, said):
    assert said(f"Dana: {first}\nAna: {A}\nTom: {B}")[0] == ("Dana", first)


def test_wrapped_lines_are_all_speech(said):
    text = f"RUIZ: We run until\n10:30 at night, and that is only\npart one\nof the\nplan: more comes.\nOKAFOR: {B}"
    assert said(text)[0] == ("RUIZ", "We run until 10:30 at night, and that is only part one of the plan: more comes.")


def test_a_news_network_transcript(turns):
    found = turns(
        "[21:00:05] DANA WHITLOCK, BAY NEWS ANCHOR: Good evening.\n\n(BEGIN VIDEO CLIP)\n\n"
        f"SEN. ANA RUIZ (D-NM), CANDIDATE: {A}\n\n(END VIDEO CLIP)\n\nWHITLOCK (voice-over): She went on.\n\n"
        "[21:05:00]\n\nAnd on.\n\n(COMMERCIAL BREAK)\n\nRUIZ: I did. (APPLAUSE) WHITLOCK: Good night.\n\nEND"
    )
    assert [(turn.speaker, turn.text) for turn in found] == [
        ("DANA WHITLOCK", "Good evening."),
        ("SEN. ANA RUIZ", A),
        ("DANA WHITLOCK", "She went on. And on."),
        ("SEN. ANA RUIZ", "I did."),
        ("DANA WHITLOCK", "Good night."),
    ]
    assert found[2].time_at(found[2].text.index("And")) == 21 * 3600 + 300


def test_a_transcript_whose_typist_changed_habits(said):
    found = said(
        f"SPEAKERS: GOV. ANA RUIZ, D-N.M.\n[*] WHITLOCK: Welcome.\nMr. Okafor. You begin.\nThe Cost of Housing\n"
        f"OKAFOR: Sure. WHITLOCK: Go on.\nThe President. {A}\nWHITLOCK: Why?\nTHE PRESIDENT: {B}\nOKAFOR: No."
    )
    assert found[:4] == [
        ("WHITLOCK", "Welcome. Mr. Okafor. You begin."),
        ("OKAFOR", "Sure."),
        ("WHITLOCK", "Go on."),
        ("The President", A),
    ]
    assert found[5] == ("The President", B)


def test_an_official_record_ends_labels_with_a_full_stop(said):
    found = said(f"THE PRESIDENT. {A}\nMr. OKAFOR of Ohio. {B}\nQ. Why not?\nThe President. Ask him.")
    assert [speaker for speaker, _ in found] == ["THE PRESIDENT", "Mr. OKAFOR of Ohio", "Q", "THE PRESIDENT"]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Yes. (APPLAUSE) No.", "Yes. No."),
        ("Yes. (Cheers and applause.) No.", "Yes. No."),
        ("We [crosstalk 00:12:19] will", "We will"),
        ("We will [inaudible]. Yes [ Laughter ], we will.", "We will. Yes, we will."),
        ("♪♪ Yes. *laughs*", "Yes."),
        ("Yes.\n[The candidates shake hands]\nNo.", "Yes. No."),
        ("The alliance (NATO) and schools (music and art) matter.", None),
        ("He said [the bill] fails under section 4(b).", None),
        ("They want [a tax break] for [the video industry].", None),
        ("Yes.\n(And I will not break that promise.)", "Yes. (And I will not break that promise.)"),
    ],
)
def test_stage_directions_go_and_other_brackets_stay(written, spoken, said):
    assert said(f"RUIZ: {written}") == [("RUIZ", spoken or written)]


def test_an_entry_of_applause_does_not_break_a_turn(said):
    assert said(f"RUIZ: {A}\nAUDIENCE: (APPLAUSE)\nRuiz: {B}") == [("RUIZ", f"{A} {B}")]


@pytest.mark.parametrize(
    ("labels", "people"),
    [
        (["BILL SHADEL, MODERATOR", "MR. SHADEL"], 1),
        (["Governor Ana Ruiz", "GOV. RUIZ", "Ruiz", "A. Ruiz"], 1),
        (["Inés Calderón", "CALDERON"], 1),
        (["CHARLES VON FREMD", "MR. VON FREMD"], 1),
        (["MR. VAN DYKE", "CHARLES VAN DYKE, BAY NEWS", "VAN DYKE"], 1),
        (["ANA RUIZ", "TOM RUIZ"], 2),
        (["ANA RUIZ", "TOM RUIZ", "RUIZ"], 3),
        (["MR. RUIZ", "MRS. RUIZ"], 2),
        (["SENATOR RUIZ", "GOVERNOR RUIZ"], 2),
        (["Tom Ruiz", "Tom Ruiz Jr."], 2),
        (["Tom W. Ruiz", "Tom H. W. Ruiz"], 2),
        (["Tom Ruiz (Labour)", "Tom Ruiz (Green)"], 2),
        (["THE PRESIDENT", "THE VICE PRESIDENT"], 2),
        (["Speaker 1", "Guest 1", "Speaker"], 3),
    ],
)
def test_one_person_has_one_name(labels, people, said):
    found = said("".join(f"{label}: {A}\nWHITLOCK: {B}\n" for label in labels))
    assert len({speaker for speaker, _ in found}) == people + 1


def test_namesakes_who_answer_each_other_are_two_people(said):
    assert len(said(f"TOM RUIZ: {A}\nMRS. RUIZ: {B}\nTOM RUIZ: {A}")) == 3


def test_prose_is_cut_at_sentence_ends(said):
    text = " ".join(f"Mr. Okafor has made point {number} for the third time." for number in range(60))
    found = [passage for _, passage in said(text)]
    assert " ".join(found) == text
    assert len(found) > 4
    assert all(passage.endswith("time.") for passage in found)


def test_words_with_no_punctuation_are_cut_into_passages(said):
    text = "we will build the homes that the city needs and pay for them " * 100
    found = [passage for _, passage in said(text)]
    assert " ".join(found) == text.strip()
    assert all(40 <= len(passage.split()) <= 120 and not passage.endswith(" the") for passage in found)


@pytest.mark.parametrize(
    "text", ["Hello", "Taxes rose 5% in 2024.", "税金は高すぎる。", "I agree 👍", "[Music] we agree"]
)
def test_a_single_line_is_speech(text, said):
    assert said(text) == [("", text.removeprefix("[Music] "))]


def test_a_turn_too_long_for_kafka_is_cut_at_a_sentence_end(said):
    text = " ".join([A] * 15_000)
    found = said(f"RUIZ: {text}")
    assert [speaker for speaker, _ in found] == ["RUIZ", "RUIZ"]
    assert " ".join(piece for _, piece in found) == text
    assert found[0][1].endswith("homes.")
