"""The arguments that several commands share. Their help is in help.toml, under their names."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from generator.design.options import OPTIONS, option_name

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
