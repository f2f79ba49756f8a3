"""`dsdr evaluate`."""

import shlex
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from dsdr_cli.cli import options as shared
from dsdr_cli.cli.help import Command
from dsdr_cli.cli.output import Destination, tell, warn
from dsdr_cli.cli.progress import progress
from dsdr_cli.cli.score import FORMATS, scoring
from dsdr_cli.cli.themes import count
from dsdr_cli.errors import UsageError
from dsdr_cli.evaluation.datasets import read_dataset, read_summaries
from dsdr_cli.options import check_choice
from dsdr_cli.pick.request import Options, comparison_request, summary_request
from dsdr_cli.read import read_documents
from dsdr_cli.read.groups import read_groups
from dsdr_cli.render import tables
from dsdr_cli.render.as_json import dumps
from dsdr_cli.solvers import COMPARISON_METHODS, SUMMARY_METHODS
from dsdr_cli.version import __version__

_PLOTS = ("png", "svg", "pdf")
_TUNINGS = ("lambda_", "gamma", "solver", "alpha", "exact")
_NOT_SETTINGS = ("dataset", "format", "output", "plot", "jobs")


@click.command(cls=Command)
@click.argument("dataset", type=shared.PATH)
@click.option("-m", "--method", multiple=True, metavar="NAME", help="Repeatable.  [default: all]")
@shared.budget("250; 100 a group")
@click.option(
    "--against", metavar="NAME", help="The method to test and plot.  [default: the first]"
)
@click.option("--references", type=shared.PATH, metavar="DIR", help="References, named as in DUC.")
@click.option("--summaries", multiple=True, type=shared.PATH, help="Another tool's, to score too.")
@click.option(
    "--plot", type=shared.PATH, metavar="FILE", help="Draw each topic's score: PNG, SVG or PDF."
)
@click.option(
    "--queries/--no-queries", default=True, help="Use the topics' queries.  [default: use]"
)
@click.option("--groups", is_flag=True, help="DATASET holds groups: evaluate comparisons.")
@click.option("--labels", metavar="FIELD", help="Score themes against this field of DATASET.")
@shared.stack(count, shared.model)
@shared.stack(shared.group_by, scoring, shared.paper, shared.seed, shared.exact, shared.ridge)
@shared.stack(shared.sparsity, shared.alpha, shared.jobs, shared.output(FORMATS), shared.reading)
def evaluate(dataset: str, **values: Any) -> int:
    """Score methods side by side on your own data.

    DATASET is a JSON Lines file of topics, or a folder of topics that each hold documents and a
    references folder. With --groups or --group-by it holds groups, as for compare, and needs no
    references. With --labels it holds records, whose themes are scored. The exit code is 1 if any
    method fails on any topic.

    \b
    Examples:
      dsdr evaluate sample_docs -w 100
      dsdr evaluate duc2006/ --references models/ --paper --against non --plot figure.png
      dsdr evaluate sample_docs/groups --groups
      dsdr evaluate sample_docs/survey.csv --labels topic
    """
    grouped = bool(values["groups"] or values["group_by"])
    methods = _methods(values, grouped)
    reads = [dataset, *values["summaries"], *filter(None, [values["references"]])]
    destination = Destination(values["output"], reads, {})
    format = destination.format(values["format"], FORMATS)
    if values["labels"]:
        report, table = _themes(dataset, values), tables.themes
    elif values["themes"]:
        raise UsageError("--themes applies only with --labels")
    elif grouped:
        report, table = _comparisons(dataset, methods, values), tables.comparisons
    else:
        report, table = _summaries(dataset, methods, values, reads), tables.summaries
    report = {"settings": _settings(dataset, values, methods, grouped), **report}
    destination.write(table(report) if format == "text" else dumps(report))
    if report["failures"]:
        first = report["failures"][0]
        which = f"{first['method']} on {first['topic']}: {first['error']}"
        tell("error", f"{len(report['failures'])} failed and counted as 0; the first is {which}")
    return int(bool(report["failures"]))


def _methods(values: dict[str, Any], grouped: bool) -> dict[str, Options]:
    """Each method with the options that apply to it."""
    table = COMPARISON_METHODS if grouped else SUMMARY_METHODS
    names = [name.strip().lower() for given in values["method"] for name in given.split(",")]
    methods = {}
    for name in names or table:
        check_choice("method", name, table)
        own = {k: v for k, v in values.items() if k not in _TUNINGS or k in table[name].takes}
        methods[name] = shared.method_options({**own, "method": name, "group_by": None})
        (comparison_request if grouped else summary_request)(methods[name])
    for option in _TUNINGS:
        given = values[option] is not None and values[option] is not False
        if given and not any(option in options for options in methods.values()):
            raise UsageError(f"--{option.rstrip('_')} applies to none of the chosen methods")
    return methods


def _summaries(
    dataset: str, methods: dict[str, Options], values: dict[str, Any], reads: list[str]
) -> dict[str, Any]:
    tools = {Path(path).stem: path for path in values["summaries"]}
    if len(tools) < len(values["summaries"]) or tools.keys() & methods.keys():
        raise UsageError("each --summaries needs a name of its own, and not a method's; rename it")
    against = values["against"] or next(iter(methods))
    check_choice("against", against, [*methods, *tools])
    if values["plot"] and values["plot"] == values["output"]:
        raise UsageError("--plot and --output name one file; give each its own")
    plot = _plot_file(values["plot"], len(methods) + len(tools), reads)
    reading = shared.read_options(values)
    with progress("dsdr_cli.evaluation"):
        topics = read_dataset(dataset, values["references"], reading)
        outside = {name: read_summaries(path, topics, reading) for name, path in tools.items()}
        from dsdr_cli.evaluation.summaries import Scoring, evaluate_summaries

        rules = Scoring(values["stem"], values["split"], values["queries"])
        report = evaluate_summaries(topics, methods, outside, rules, against, values["jobs"])
    if plot:
        from dsdr_cli.render.plot import draw

        plot.write(draw(report, values["plot"][-3:].lower()))
    return report


def _plot_file(name: str | None, methods: int, reads: list[str]) -> Destination | None:
    if name is None:
        return None
    if Path(name).suffix.lower()[1:] not in _PLOTS or methods < 2:
        raise UsageError("--plot needs two or more methods, and a file ending .png, .svg or .pdf")
    if not find_spec("matplotlib"):
        raise UsageError("--plot needs matplotlib; run pip install matplotlib")
    return Destination(name, reads, {})


def _comparisons(
    dataset: str, methods: dict[str, Options], values: dict[str, Any]
) -> dict[str, Any]:
    for option in ("against", "references", "summaries", "plot"):
        if values[option]:
            raise UsageError(f"--{option} is for topics, and does not apply to groups")
    with progress("dsdr_cli.evaluation"):
        groups = read_groups([dataset], shared.read_options(values))
        from dsdr_cli.evaluation.comparisons import evaluate_comparisons

        report = evaluate_comparisons(groups, methods, values["jobs"])
    warn((), [skip for group in groups.values() for skip in group.skipped])
    return report


def _themes(dataset: str, values: dict[str, Any]) -> dict[str, Any]:
    for option in ("method", "groups", "group_by", "references", "summaries", "plot", "against"):
        if values[option]:
            raise UsageError(f"--{option.replace('_', '-')} does not apply with --labels")
    with progress():
        documents = read_documents(dataset, **shared.read_options(values))
        from dsdr_cli.evaluation.themes import evaluate_themes

        options = {name: values[name] for name in ("themes", "model", "language")}
        report = evaluate_themes(documents, values["labels"], **options)
    warn((), documents.skipped)
    return report


def _settings(
    dataset: str, values: dict[str, Any], methods: dict[str, Options], grouped: bool
) -> str:
    """A command that repeats the run, with the defaults that matter spelled out."""
    budget = (comparison_request if grouped else summary_request)(
        next(iter(methods.values()))
    ).budget
    if not values["labels"]:
        values = {**values, "method": tuple(methods), "words": budget.words}
    words = ["dsdr", "evaluate", dataset]
    for option in evaluate.params:
        value = None if option.name in _NOT_SETTINGS else values[option.name or ""]
        if option.secondary_opts:
            words += [] if value else option.secondary_opts
        elif isinstance(value, bool):
            words += [option.opts[-1]] * value
        elif value is not None:
            for each in value if isinstance(value, tuple) else [value]:
                words += [option.opts[0], str(each)]
    return f"{shlex.join(words)}  # version {__version__}"
