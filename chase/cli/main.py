"""The entry point. A subcommand's module is imported only when it is called."""

import gc
import os
import sys
from copy import copy
from importlib import import_module
from io import TextIOWrapper
from keyword import iskeyword

import click

from chase.scenario.faults import BadFileError
from chase.scenario.values import printable, suggest

COMMANDS = (
    "replay",
    "play",
    "resume",
    "watch",
    "solo",
    "run",
    "odds",
    "check",
    "jump",
    "plan",
    "tune",
    "sheet",
    "generate",
    "import",
)


class Commands(click.Group):
    """Loads each subcommand on demand, and turns expected errors into plain messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = getattr(import_module(f"chase.cli.{name}"), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f'No command "{args[0]}": {suggest(args[0], COMMANDS)}')
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_conflicts(click.Context(command, ctx, name), rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadFileError as error:
            click.echo(str(error), err=True)
            ctx.exit(2)
        except click.UsageError as error:
            raise click.UsageError(printable(error.format_message()), error.ctx) from None
        except MemoryError:
            raise click.ClickException("Out of memory: try a shorter or smaller chase.") from None
        except BrokenPipeError:
            raise
        except OSError as error:
            words = ": ".join(str(part) for part in (error.filename, error.strerror) if part)
            raise click.ClickException(printable(words or str(error))) from None


def _refuse_conflicts(ctx: click.Context, args: list[str]) -> None:
    """Refuse a single-valued option that is given different values: Click would keep the last."""
    params = [copy(param) for param in ctx.command.get_params(ctx)]
    singles = [p for p in params if isinstance(p, click.Option) and not (p.multiple or p.count)]
    for option in singles:
        option.multiple = True
    parser = click.Command(None, params=params, add_help_option=False).make_parser(ctx)
    given, _, _ = parser.parse_args(list(args))
    for option in singles:
        typed = given.get(option.name or "")
        if not isinstance(typed, list) or len(typed) == 1:
            continue
        values = option.type_cast_value(ctx, typed)
        if all(value == values[0] for value in values):
            continue
        flag = max(option.opts, key=len)
        if option.secondary_opts:
            ctx.fail(f"{flag} and {option.secondary_opts[0]} contradict each other: give one.")
        listed = " and ".join(f'"{value}"' for value in dict.fromkeys(typed))
        ctx.fail(f"{flag} takes one value, but was given {listed}: give it once.")


@click.group(
    "chase",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="chase-scene", prog_name="Chase Scene")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Run, replay and plan a tabletop chase. With no command, it opens the home screen.

    Where a command takes a SCENARIO, give a .toml file or a bundled chase such as joe.

    \b
    Examples:
      chase replay joe            watch Joe's escape
      chase play joe --as Joe     try to do better
      chase run joe --seed 7      one chase, as text
      chase watch                 a second screen, for the players
      chase solo                  an evening on your own
      chase plan                  build a chase of your own
      chase import dana.txt       make a character file from a stat block
      chase check my-chase.toml   find the faults in a file
    """
    if ctx.invoked_subcommand is None:
        from chase.cli.terminal import open_app

        open_app()


def tune_interpreter() -> None:
    # The arrays are small: a pool of BLAS threads would only cost time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and the odds make many objects that last, and collecting often only wastes time.
    gc.set_threshold(200_000, 3, 20)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    tune_interpreter()
    cli()
