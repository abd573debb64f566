import typer


def new(context: typer.Context) -> int:
    raise NotImplementedError


def book(context: typer.Context) -> int:
    raise NotImplementedError


def preview(context: typer.Context) -> int:
    raise NotImplementedError
