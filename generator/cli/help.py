"""`--help` and the mistakes in a command line, in the user's language.

help.toml has a command's summary under `command_COMMAND`, and an argument's help under `COMMAND_ARGUMENT`,
or under `ARGUMENT` if it means the same in every command.
"""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from generator.design.options import OPTIONS
from generator.games import GAMES
from generator.messages import Message, interface_words

#: A help with no more entries than this has no headings.
_SHORT_LIST = 20
#: typer words its errors in English alone. Each of ours, with the pattern of its own.
_MISTAKES = {
    "no_option": r"No such option: (?P<word>.*?)( \(Possible options: (?P<close>.*)\))?",
    "no_command": r"No such command '(?P<word>.*?)'\.( Did you mean (?P<close>.*)\?)?",
    "missing": r"Missing \w+ '(?P<word>.*)'\.",
    "needs_value": r"Option '(?P<word>.*)' requires an argument\.",
    "takes_no_value": r"Option '(?P<word>.*)' does not take a value\.",
    "not_whole": r"Invalid value for '(?P<word>.*?)': (?P<value>.*) is not a valid int\w*\.",
    "extra": r"Got unexpected extra argument\S* \((?P<word>.*)\)",
}


def usage_error(error: Exception) -> Message:
    detail = getattr(error, "format_message", error.__str__)()
    for key, pattern in _MISTAKES.items():
        if found := re.fullmatch(pattern, detail):
            words = found.groupdict()
            close = words.pop("close", None)
            detail = Message(f"cli.usage_{key}", **words)
            detail = Message("cli.usage_close", mistake=detail, close=close) if close else detail
            break
    return Message("cli.usage", detail=detail)


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write(self, ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write(self, ctx, formatter)
        with formatter.section(_say(ctx, "heading_commands")):
            formatter.write_dl([(name, _say(ctx, f"command_{name}")) for name in self.commands])
        formatter.write_paragraph()
        formatter.write_text(_say(ctx, "start"))


def _write(command: Command | Group, context: Any, formatter: Any) -> None:
    usage = " ".join(command.collect_usage_pieces(context))
    formatter.write_usage(context.command_path, usage, _say(context, "heading_usage") + ": ")
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(_say(context, f"command_{command.name}"))
    records = {one: record for one in command.get_params(context) if (record := one.get_help_record(context))}
    groups = ("arguments", "options", *(option.group for option in OPTIONS.values()))
    sections: dict[str, list[tuple[str, str]]] = {group: [] for group in groups}
    for parameter, (typed, _) in records.items():
        option = OPTIONS.get(parameter.name or "") if len(records) > _SHORT_LIST else None
        group = option.group if option else f"{parameter.param_type_name}s"
        sections[group].append((typed, _help_of(context, parameter)))
    for group, rows in sections.items():
        if rows:
            with formatter.section(_say(context, f"heading_{group}")):
                formatter.write_dl(rows)


def _help_of(context: Any, parameter: Any) -> str:
    name = parameter.name
    own, option = f"{context.command.name}_{name}", OPTIONS.get(name)
    return _say(
        context,
        own if own in interface_words("help", "en") else name,
        default=option.usual if option else str(parameter.default),
        choices=list(option.choices) if option else [],
        games=list(GAMES),
    )


def _say(context: Any, key: str, **values: object) -> str:
    return Message(f"help.{key}", **values).render(context.obj.lang)
