"""A command's --help, with the options under headings by purpose."""

import click

# By parameter name, so that an option has the same place in every command.
HEADINGS = {
    "Budget": "words sentences ratio themes",
    "Focus": "query known where group_by common",
    "Evaluation": "references summaries against groups labels queries",
    "Scoring": "stem split",
    "Output": "format output resume plot order cite members text title exit_code",
    "Input": "language encoding input_format text_field sheet lines include exclude strict",
    "Dates": "date_field day_first month_first",
    "Method": "method model paper exact lambda_ gamma solver alpha seed",
    "Workers": "jobs scheduler",
}
_HEADING_OF = {name: heading for heading, names in HEADINGS.items() for name in names.split()}
_OTHER = "Other"
_COLUMN = 26  # terms are padded to this, so that the sections line up


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {name: [] for name in (*HEADINGS, _OTHER)}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx)):
                sections[_HEADING_OF.get(param.name or "", _OTHER)].append(row)
        for heading, rows in sections.items():
            if padded := [(term.ljust(_COLUMN), text) for term, text in rows]:
                with formatter.section(heading):
                    formatter.write_dl(padded, _COLUMN)
