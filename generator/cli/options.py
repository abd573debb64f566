"""The command line: the arguments that commands share, and `--help` and usage errors in the user's language.

help.toml has a command's summary under `command_COMMAND`, and an argument's help under `COMMAND_ARGUMENT`,
or under `ARGUMENT` if it means the same in every command.
"""

import re
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from generator.design.options import OPTIONS, option_name
from generator.errors import PrintplayError
from generator.games import GAMES
from generator.messages import Message, interface_words

Target = Annotated[str, typer.Argument(metavar="TARGET")]
File = Annotated[Path | None, typer.Option(metavar="FILE")]
Number = Annotated[int, typer.Option(metavar="N")]
NumberOrNone = Annotated[int | None, typer.Option(metavar="N")]
Level = Annotated[str | None, typer.Option(metavar="easy|medium|expert")]
Code = Annotated[str | None, typer.Option("--code", metavar="CODE")]
#: Layout options, as they were typed.
Given = dict[str, Any]
_CONTEXT = Parameter("context", Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
_JSON = Parameter("as_json", Parameter.KEYWORD_ONLY, default=typer.Option(False, "--json"), annotation=bool)
_TYPES = {"switch": bool, "words": list[str] | None, "files": list[str] | None}

#: These choose what is printed, so a second one may not silently take the place of the first.
_CHOOSING = ("worksheet", "pages", "back", "lang", "service")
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


def command_with(*names: str, has_json: bool = True) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Adds `--json` and the named layout options, or all of them, to a command.

    Before its own arguments, it receives the `Console`, and the values of those options.
    """
    names = names or tuple(OPTIONS)

    def decorate(command: Callable[..., int]) -> Callable[..., int]:
        # `Console.json` is read from the words themselves, so that a usage error is in JSON too.
        @wraps(command)
        def gathering(context: typer.Context, as_json: bool = False, **values: Any) -> int:
            given = {name: values.pop(name) for name in names}
            return command(context.obj, given, **values)

        _, _, *own = signature(command).parameters.values()
        parameters = [_CONTEXT, *own, *[_JSON] * has_json, *map(_parameter, names)]
        gathering.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return gathering

    return decorate


def _parameter(name: str) -> Parameter:
    option = OPTIONS[name]
    metavar = option.metavar or "|".join(option.choices) or None
    default = typer.Option(False if option.kind == "switch" else None, option_name(name), metavar=metavar)
    kind = _TYPES.get(option.kind, str | None)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)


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
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for one in (one for one in given if one.name in _CHOOSING and not one.multiple):
            if given.count(one) > 1:
                raise PrintplayError("cli.usage", detail=Message("cli.usage_twice", word=one.opts[0]))
        return super().parse_args(ctx, args)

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
