"""Options that several commands share, and how their values are sorted for the library."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

import click

from dsdr_cli import render
from dsdr_cli.errors import UsageError
from dsdr_cli.fields.scope import ScopeOptions
from dsdr_cli.model import Reading
from dsdr_cli.options import ORDERS
from dsdr_cli.pick.request import Options
from dsdr_cli.read.paths import STDIN, ReadOptions, check_options, read_documents
from dsdr_cli.read.registry import FORMATS
from dsdr_cli.solvers import NON_SOLVERS

Command = TypeVar("Command", bound=Callable[..., Any])


def stack(*decorators: Any) -> Callable[[Command], Command]:
    """Several decorators as one, keeping their order in the help."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def choice(names: Iterable[str]) -> "click.Choice[str]":
    return click.Choice(list(names), case_sensitive=False)


def budget(default: str) -> Callable[[Command], Command]:
    return stack(
        click.option(
            "-w", "--words", type=int, metavar="N", help=f"Budget in words.  [default: {default}]"
        ),
        click.option("-s", "--sentences", type=int, metavar="N", help="Budget in sentences."),
        click.option(
            "--ratio", type=float, metavar="R", help="Budget as a share of the input's words."
        ),
    )


def output(formats: Iterable[str]) -> Callable[[Command], Command]:
    return stack(
        click.option(
            "-f", "--format", type=choice(formats), help="By default, guessed from --output."
        ),
        click.option("-o", "--output", type=PATH, metavar="FILE", help="Write to this file."),
    )


PATH = click.Path(readable=False, allow_dash=True)
paths = click.argument("paths", nargs=-1, type=PATH, metavar="[PATH|-]...")
query = click.option("-q", "--query", metavar="TEXT", help="Focus on this question.")
model = click.option(
    "--model", metavar="NAME_OR_FOLDER", help="Match by meaning too, with a sentence encoder."
)
known = click.option(
    "--known", multiple=True, type=PATH, help="Leave out what these documents already say."
)
order = click.option(
    "--order",
    type=choice(ORDERS),
    default=ORDERS[0],
    help="As in the sources, best first, or oldest first.",
)
paper = click.option(
    "--paper", is_flag=True, help="The published method, with none of our additions."
)
seed = click.option(
    "--seed", type=int, default=0, metavar="N", help="For the baselines that use chance."
)
exact = click.option("--exact", is_flag=True, help="cover: solve a shortlist to optimality.")
ridge = click.option("--lambda", "lambda_", type=float, help="lin, dss: the regularization weight.")
alpha = click.option("--alpha", type=float, help="dss: the weight of sentence similarity.")
sparsity = stack(
    click.option(
        "--gamma", type=float, help="non: the sparsity weight; by default, from the budget."
    ),
    click.option("--solver", type=choice(NON_SOLVERS), help="non: multiplicative is the paper's."),
)
group_by = click.option(
    "--group-by", metavar="FIELD", help="Group by a column, or by file, section, speaker, month..."
)
where = click.option(
    "--where", multiple=True, metavar="'FIELD OP VALUE'",
    help="Keep what matches, as in 'rating<=2'. OP is =, !=, <, <=, >, >= or ~ (contains).",
)  # fmt: skip
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Worker processes."
)
encoding = click.option("--encoding", metavar="NAME", help="Such as cp1252; by default, detected.")
text_field = click.option(
    "--text-field", metavar="FIELD", help="The field that holds a record's text."
)
reading = stack(
    click.option("--language", metavar="CODE", help="Such as de or zh; by default, detected."),
    encoding,
    click.option("--input-format", metavar="NAME", type=str.lower, help=f"{', '.join(FORMATS)}."),
    text_field,
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook, by name or number."),
    click.option("--date-field", metavar="FIELD", help="The field that holds a record's date."),
    click.option("--day-first", is_flag=True, help="Read 03/04/2024 as 3 April."),
    click.option("--month-first", is_flag=True, help="Read 03/04/2024 as March 4."),
    click.option("--lines", is_flag=True, help="Take each line as one sentence."),
    click.option("--include", multiple=True, metavar="GLOB", help="In folders, read only these."),
    click.option("--exclude", multiple=True, metavar="GLOB", help="In folders, leave these out."),
    click.option("--strict", is_flag=True, help="Fail if any file has to be skipped."),
)
cite = click.option(
    "--cite", is_flag=True, help="Show each sentence's file and line, page or record."
)
title = click.option("--title", metavar="TEXT", help="Of a report; by default, from the input.")
showing = stack(order, cite, title, output(render.FORMATS))


def scope_options(values: Mapping[str, Any]) -> ScopeOptions:
    return cast(
        ScopeOptions, {k: v for k, v in values.items() if k in ScopeOptions.__optional_keys__}
    )


def method_options(values: Mapping[str, Any]) -> Options:
    return cast(Options, {k: v for k, v in values.items() if k in Options.__optional_keys__})


def read_options(values: Mapping[str, Any]) -> ReadOptions:
    found = cast(
        ReadOptions, {k: v for k, v in values.items() if k in ReadOptions.__optional_keys__}
    )
    check_options(found)
    return found


def read_known(values: Mapping[str, Any]) -> Reading | None:
    """--include and --exclude choose among the inputs, and must not make the known look new."""
    options: ReadOptions = {**read_options(values), "include": (), "exclude": (), "group_by": None}
    return read_documents(values["known"], **options) if values["known"] else None


def inputs(given: Sequence[str]) -> Sequence[str]:
    """The paths, or standard input when it is piped."""
    if not given and (sys.stdin is None or sys.stdin.isatty()):
        raise UsageError("there is no input; name files or folders, or pipe text in")
    return given or [STDIN]
