"""The `chase` command: one module a subcommand."""
