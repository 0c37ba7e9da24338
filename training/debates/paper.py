"""The JAET paper's recipe."""

from dataclasses import replace
from pathlib import Path

from ...gguf.shipped import SHIPPED, Shipped
from .recipe import Recipe

BASES = {
    "mistral": "mistralai/Mistral-7B-Instruct-v0.3@e0bc86c23ce5aae1db576c8cca6f06f1f73af2db",
    "llama": "meta-llama/Llama-3.1-8B-Instruct@0e9e39f249a16976918f6564b8830bc894c89659",
    "qwen": "Qwen/Qwen2.5-7B-Instruct@a09a35458c702b33eeacc393d103063234e8bc28",
    "smollm2": SHIPPED["jaet"].base,
}

INSTRUCTION = """\
Copy the debate turn word for word, and add tags around its arguments and its named entities.

Arguments:
- <claim>: a position or a proposal that the speaker wants the audience to accept.
- <premise>: a fact, an example or a reason that is offered for or against a claim.

Entities:
- <person>: a named person, with any title. The speaker's label is one.
- <role>: an office or a post, without a name.
- <organization>: an institution, an agency, a firm or another named body.
- <party>: a political party or movement, or its members.
- <location>: a country, a region, a city or another named place.
- <event>: a war, a crisis, a summit, a debate, a campaign or an election.
- <date>: a day, a month, a year, a decade or a century.
- <law>: an act, a bill, a treaty, a court case or a statutory programme.

Close every tag, as in <claim>words</claim>. Arguments never overlap, and nor do entities. An entity stands wholly \
inside an argument or wholly outside it. Change, add and drop nothing else, and give only the tagged turn."""

_PROMPT = (
    "Here is a task and its input. Give the response.\n\n"
    f"### Instruction:\n{INSTRUCTION}\n\n### Input:\n{{}}\n\n### Response:\n"
)
# With its answer and the instruction, so many characters are within the paper's 4,096 tokens.
_LONGEST = 6000


def on_base(model: Shipped, base: str) -> Shipped:
    """`base` is one of BASES, a folder, or a model's name on huggingface.co, which may end in `@REVISION`."""
    name, _, revision = BASES.get(base.lower(), base).partition("@")
    if base.lower() not in BASES and Path(base).is_dir():
        name, revision = str(Path(base).resolve()), ""
    if name == model.base and not revision:
        return model
    return replace(model, base=name, revision=revision or "main", quantization="Q4_K_M")


PAPER = Recipe(
    replace(SHIPPED["jaet"], prompt=_PROMPT, piece_characters=_LONGEST),
    epochs=3,
    rate=1e-4,
    batch=8,
    rank=16,
    warm_up=5,
    weight_decay=1e-3,
    varied=False,
    by_turn=True,
    four_bits=True,
)
