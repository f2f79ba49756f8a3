"""The keyword arguments of `summarize` and `compare`, checked and gathered into one object."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dsdr_cli.fields.scope import Scope, ScopeOptions, make_scope
from dsdr_cli.model import Budget
from dsdr_cli.options import ORDERS, check_choice, check_model, check_names, check_text, make_budget
from dsdr_cli.solvers import COMPARISON_METHODS, SUMMARY_METHODS, Method, Tuning, choose

if TYPE_CHECKING:
    from dsdr_cli.features.encoder import Encoder
    from dsdr_cli.text.corpus import Corpus

SUMMARY_WORDS = 250
GROUP_WORDS = 100


class Options(ScopeOptions, total=False):
    """Each is named for its command-line option; None means the default."""

    method: str | None
    words: int | None
    sentences: int | None
    ratio: float | None
    query: str | None
    model: Any
    paper: bool
    order: str
    seed: int
    lambda_: float | None
    gamma: float | None
    solver: str | None
    alpha: float | None
    exact: bool


@dataclass(frozen=True)
class Request:
    name: str
    method: Method
    tuning: Tuning
    budget: Budget
    query: str | None
    scope: Scope
    order: str
    model: Any = None

    @cached_property
    def encoder(self) -> "Encoder | None":
        if self.model is None:
            return None
        from dsdr_cli.features.encoder import encoder

        return encoder(self.model)

    @property
    def plain(self) -> bool:
        """Whether the method runs without our additions."""
        return self.tuning.paper or self.method.baseline

    def header(self, corpus: "Corpus", parameters: Mapping[str, Any]) -> dict[str, Any]:
        """What a result reports of its request."""
        return {
            "method": self.name,
            "parameters": {**parameters, "paper": self.tuning.paper},
            "language": corpus.language.code,
            "budget": self.budget,
            "query": self.query,
            "size": corpus.size,
            "where": tuple(map(str, self.scope.where)),
            "group_by": self.scope.group_by,
            "order": self.order,
            "model": self.encoder.name if self.encoder else None,
        }


def summary_request(options: Options, known: bool = False) -> Request:
    """The default is the method with the best measured mean; under --paper, the paper's first."""
    default = "lin" if options.get("paper") else "cover"
    return _request(options, SUMMARY_METHODS, default, SUMMARY_WORDS, known)


def comparison_request(options: Options) -> Request:
    return _request(options, COMPARISON_METHODS, "dss", GROUP_WORDS, known=False)


def _request(
    options: Options, table: Mapping[str, Method], default: str, words: int, known: bool
) -> Request:
    check_names(options, Options.__optional_keys__)
    check_text("query", options.get("query"))
    check_choice("order", options.get("order", ORDERS[0]), ORDERS)
    tuning = Tuning(
        paper=bool(options.get("paper")),
        seed=options.get("seed", 0),
        lambda_=options.get("lambda_"),
        gamma=options.get("gamma"),
        alpha=options.get("alpha"),
        solver=options.get("solver"),
        exact=options.get("exact"),
    )
    name = options.get("method") or default
    return Request(
        name=name,
        method=choose(name, table, tuning, focused=known or options.get("query") is not None),
        tuning=tuning,
        budget=make_budget(
            options.get("words"), options.get("sentences"), options.get("ratio"), words
        ),
        query=options.get("query"),
        scope=make_scope(options),
        model=check_model(options.get("model")),
        order=options.get("order", ORDERS[0]),
    )
