"""Prints a half of the check set as a corpus for `hustings evaluate`: python check_set.py dev|test TRANSCRIPTS"""

import json
import sys
import zlib
from functools import cache
from pathlib import Path

from hustings.analysis.corpus import LabelledTurn
from hustings.stream.readers.decoding import decode
from hustings.stream.readers.transcript import read
from hustings.training.debates.sources import read_labelled

HERE = Path(__file__).parent


@cache
def turns_of(path):
    (transcript,) = read([decode(path.name, path.read_bytes())])
    return transcript.turns


def check_set(half, transcripts):
    turns = []
    for entry in map(json.loads, (HERE / f"{half}.offsets.jsonl").read_text().splitlines()):
        turn = turns_of(transcripts / entry["file"])[entry["turn"]]
        assert zlib.crc32(turn.text.encode()) == entry["crc32"], f"{entry['file']} is no longer read as it was labelled"
        turns.append(LabelledTurn(**dict(turn), arguments=(), entities=entry["entities"], arguments_complete=False))
    return turns + read_labelled(HERE / f"{half}.txt", {})


if __name__ == "__main__":
    for turn in check_set(sys.argv[1], Path(sys.argv[2])):
        print(turn.model_dump_json())
