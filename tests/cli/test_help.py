import re

import pytest

from dsdr_cli.cli import dsdr as group
from dsdr_cli.cli.commands import load


def sections(text):
    found = re.findall(r"(?m)^(\w+):\n((?:  .*\n)+)", text)
    return {heading: re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", rows) for heading, rows in found}


@pytest.mark.parametrize("command", group.commands)
def test_each_option_is_under_one_heading(dsdr, command):
    found = sections(dsdr(command, "--help").out)
    options = [param.opts[-1] for param in load(command).params]
    assert found.pop("Other") == ["--help"]
    listed = [option for options in found.values() for option in options]
    assert sorted(listed) == sorted(option for option in options if option.startswith("--"))


def test_the_headings_go_by_purpose(dsdr):
    found = sections(dsdr("summarize", "--help").out)
    assert list(found) == ["Budget", "Focus", "Output", "Input", "Dates", "Method", "Other"]
    assert found["Budget"] == ["--words", "--sentences", "--ratio"]


def test_each_command_has_its_own_description():
    assert len({load(name).help for name in group.commands}) == len(group.commands)


@pytest.mark.parametrize("command", group.commands)
def test_the_list_describes_a_command_as_its_own_help_does(dsdr, command):
    (line,) = re.findall(rf"(?m)^  {command} +(.*)\.$", dsdr("--help").out)
    assert load(command).help.startswith(line)
