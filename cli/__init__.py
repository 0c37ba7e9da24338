"""The `hustings` command, one module a subcommand."""
