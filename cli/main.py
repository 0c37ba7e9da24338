"""The entry point: picks the subcommand, and turns a user's error into one line."""

import argparse
import gc
import os
import sys
from importlib import import_module

# Each is a module with `configure(parser)` and `run(options)`. Only the chosen one is imported.
COMMANDS = {
    "serve": "run the broker, the agents and the viewer",
    "demo": "serve, replay the sample debate, and show it live",
    "replay": "send a transcript into Kafka",
    "feed": "send live captions from a pipe, a growing file or StreamText",
    "watch": "show a debate live in the terminal",
    "prepare": "load a debate file: roster, watchlist, recording and earlier checks",
    "swap": "swap in the official transcript, and move a desk's work to it",
    "turns": "print the turns of a transcript",
    "annotate": "tag a transcript, with no broker",
    "export": "write a debate from Kafka as a file",
    "repair": "repair inline tags against their source text",
    "resolution": "type, tag and relate the paragraphs of resolutions",
    "evaluate": "score an engine on a labelled corpus",
    "train": "train an engine on labelled turns",
    "corpus": "rebuild our labelled corpus from the ElecDeb60to20 release",
    "experiments": "run the JAET paper's experiments",
    "bench": "measure speed, latency and memory, beside other programs",
    "model": "prepare an engine's model file, and describe it",
    "schema": "print the JSON Schema of a message",
    "worker": "run the agents alone, on a shared Kafka",
    "broadcast": "run the viewer's server alone, on a shared Kafka",
    "dead-letters": "list the messages that could not be used, or send them again",
    "delete": "remove a debate",
    "doctor": "check Java, the compiler, the models, the GPU and the ports",
    "agent": "run one agent (serve and worker start these)",
}


def main() -> int:
    # Start-up: pydantic would search every installed package for plug-ins, and imports leave no garbage to collect.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    gc.disable()
    parser = argparse.ArgumentParser(prog="hustings", description="Annotate a debate while it is being spoken.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if sys.argv[1:2] == [name]:
            module = import_module(f".{name.replace('-', '_')}", __package__)
            module.configure(command)
            command.set_defaults(run=module.run)
    gc.freeze()
    gc.enable()
    options = parser.parse_args()

    from ..schemas.errors import HustingsError
    from ..schemas.sentences import keep_torch_out
    from .terminal import complain

    if sys.argv[1] not in ("train", "experiments", "bench"):
        keep_torch_out()
    try:
        status: int | None = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # `| head`: without this, Python complains again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (HustingsError, OSError) as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
    return status or 0
