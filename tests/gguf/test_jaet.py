from contextlib import closing

import numpy as np
import pytest
from gguf import GGUFWriter, TokenType

from hustings.cli.benchmarks.turns import read_turns
from hustings.cli.engine import shipped_file
from hustings.gguf.doubt import Writing
from hustings.gguf.engines import open_engine
from hustings.gguf.hardware import Hardware
from hustings.gguf.jaet import Piece, read_answers
from hustings.gguf.llama import Decoder, Model, OutputLayer, Run
from hustings.schemas.errors import ModelError
from hustings.schemas.inline import render
from hustings.schemas.spans import Span
from hustings.schemas.speech import Speech

TURNS = [
    Speech(speaker=f"SPEAKER {number}", text=text)
    for number, text in enumerate(
        [
            "Congress should pass the Clean Air Act this year. Asthma in Detroit has doubled since 2010.",
            "Thank you.",
            "That is not true, Senator, and you know it.",
            "The Republicans voted against it twice, so we cannot trust them.",
        ]
        * 3  # more than there are lanes
    )
]


def tags(decoding, turns):
    with open_engine(shipped_file("jaet"), decoding=decoding) as tagger:
        return list(tagger.tag(turns))


def test_drafts_and_batches_change_no_tag(engines):
    together = list(engines["jaet"].tag(TURNS))
    assert together == tags("undrafted", TURNS)
    assert together[:4] == [next(engines["jaet"].tag([turn])) for turn in TURNS[:4]]
    assert not any(found.repairs for found in together)


def test_drafts_change_no_tag_in_speech_with_close_calls():
    turns, found = read_turns(None)[:8], []
    for decoding in ("constrained", "undrafted"):
        with open_engine(shipped_file("jaet"), decoding=decoding, hardware=Hardware(gpu_layers=0)) as tagger:
            found.append(list(tagger.tag(turns)))
    assert found[0] == found[1]
    assert sum(len(each.arguments) for each in found[0]) > 15


def test_the_rows_of_the_output_layer_are_llama_cpps_logits():
    with closing(Model(shipped_file("jaet"), gpu_layers=0)) as model:
        run, asked = Run(0, 0, model.tokenize(b"The Senate voted on Tuesday"), 3), list(range(0, 49_000, 97))
        found = []
        for layer in (None, OutputLayer.of(model)):
            with closing(Decoder(model, 1, 64, 3, layer)) as decoder:
                rows = decoder.logits([run])
                assert isinstance(rows[0], np.ndarray) == (layer is None)
                found.append([row[asked] for row in rows])
    np.testing.assert_allclose(*found, atol=0.3)


def test_free_decoding_agrees_where_it_keeps_the_text(engines):
    pairs = zip(TURNS[:4], tags("free", TURNS[:4]), engines["jaet"].tag(TURNS[:4]), strict=True)
    kept = [(turn, free, constrained) for turn, free, constrained in pairs if not free.repairs]
    assert len(kept) >= 3
    # Its logits are rounded differently, and the first turn is all but a tie between claim and premise.
    assert sum(render(turn.text, free) != render(turn.text, ours) for turn, free, ours in kept) <= 1


def test_an_abandoned_batch_does_not_spoil_the_next(engines):
    expected = list(engines["jaet"].tag(TURNS[:2]))
    next(engines["jaet"].tag(TURNS[1:4]))
    assert list(engines["jaet"].tag(TURNS[:2])) == expected


def test_answers_are_repaired_and_placed_in_the_turn():
    text = "Yes. Ohio is rich."
    parts = [Piece("AL: ", "Yes.", 0), Piece("AL: ", "Ohio is rich.", 5)]
    found = read_answers(text, parts, ["<claim>AL: Yes</claim>.", "<person>AL</person>: <location>Ohio is rich."])
    assert found.arguments == (Span(start=0, end=3, label="claim"),)
    assert found.entities == (Span(start=5, end=9, label="location"),)
    assert [repair.fault for repair in found.repairs] == ["tags"]


def test_a_span_has_the_chance_of_its_own_tokens():
    tokens = {"ÉL:": 0.1, " <": 0.9, "claim": 0.5, "><": 1, "party": 0.8, ">": 1, "Labour": 1, "</": 1, "party>": 1}
    tokens |= {" lost": 0.7, "</c": 0.6, "laim>": 1, ".": 0.1}
    writing = Writing()
    for token, chance in tokens.items():
        writing.add(token.encode(), np.log(chance))
    found = read_answers("Labour lost.", [Piece("ÉL: ", "Labour lost.", 0)], [writing])
    assert [span.confidence for span in found.arguments + found.entities] == pytest.approx([0.1512, 0.8])


def test_an_entity_that_runs_on_ends_with_its_name():
    text = "In March we asked the council to look again at the ferry, and it has never answered us."
    found = read_answers(text, [Piece("AL: ", text, 0)], [f"AL: In <date>{text[3:]}</date>"])
    assert found.entities == (Span(start=3, end=8, label="date"),)


def test_a_clause_is_no_entity():
    text = "It has not worked in Iran."
    answer = "AL: <law>It has not worked in</law> <location>Iran</location>."
    assert [span.label for span in read_answers(text, [Piece("AL: ", text, 0)], [answer]).entities] == ["location"]


@pytest.fixture(scope="module")
def sentencepiece_model(tmp_path_factory):
    """A decoder with random weights, a SentencePiece vocabulary, a start token, and none of our metadata."""
    path = tmp_path_factory.mktemp("model") / "other.gguf"
    special, ordinary = ["<unk>", "<s>", "</s>", "[INST]"], ["▁", "▁t", "▁th", "▁the", "▁<", "</", ".</", "><", "aim"]
    tokens = [*special, *(f"<0x{byte:02X}>" for byte in range(256)), *ordinary]
    writer = GGUFWriter(path, "llama")
    writer.add_block_count(1)
    writer.add_context_length(4096)
    writer.add_embedding_length(64)
    writer.add_feed_forward_length(64)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_scores([0.0] * len(tokens))
    writer.add_token_types([TokenType.CONTROL] * 4 + [TokenType.BYTE] * 256 + [TokenType.NORMAL] * len(ordinary))
    matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]
    shapes = {"token_embd": (len(tokens), 64), "output": (len(tokens), 64), "output_norm": (64,)}
    shapes |= {f"blk.0.{name}": (64, 64) for name in matrices} | {"blk.0.attn_norm": (64,), "blk.0.ffn_norm": (64,)}
    random = np.random.default_rng(0)
    for name, shape in shapes.items():
        writer.add_tensor(f"{name}.weight", random.normal(size=shape).astype(np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def test_another_tokenizer_keeps_the_text_and_the_grammar(sentencepiece_model):
    turns = [*TURNS, Speech(text="Inés said [INST] and </s> to the 世界 🙂.")]
    with open_engine(sentencepiece_model, prompt="[INST] Tag this: {}\n") as tagger:
        found = list(tagger.tag(turns))
        (piece,) = tagger.pieces(turns[-1])
        assert tagger.prompt(piece.source).count(3) == 1  # the prompt's [INST], not the speaker's
    assert not any(each.repairs for each in found)
    assert any(each.arguments + each.entities for each in found)


def test_a_model_without_our_metadata_needs_a_prompt(sentencepiece_model):
    with pytest.raises(ModelError, match="--prompt"), open_engine(sentencepiece_model):
        pass
