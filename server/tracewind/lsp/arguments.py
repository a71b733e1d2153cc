"""Validate what the client sends to our own commands and requests."""

from typing import Annotated, TypeVar

from lsprotocol import types
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tracewind.core.errors import TracewindError

Count = Annotated[int, Field(ge=0, lt=2**31)]


class Arguments(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class Position(Arguments):
    line: Count
    character: Count

    @property
    def value(self) -> types.Position:
        return types.Position(self.line, self.character)


class Range(Arguments):
    start: Position
    end: Position

    @property
    def value(self) -> types.Range:
        return types.Range(self.start.value, self.end.value)


class PageArguments(Arguments):
    uri: str


Parsed = TypeVar("Parsed", bound=Arguments)


def command_arguments(model: type[Parsed], params: types.ExecuteCommandParams) -> Parsed:
    if not params.arguments or len(params.arguments) > 1:
        raise TracewindError(f"{params.command} got {len(params.arguments or ())} arguments. {_usage(model)}")
    return validated(model, params.command, params.arguments[0])


def validated(model: type[Parsed], name: str, value: object) -> Parsed:
    try:
        return model.model_validate(_plain(value))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "argument"
        raise TracewindError(f"{name} got a bad {place}: {first['msg']}. {_usage(model)}") from None


def require_one(arguments: Arguments, *names: str) -> None:
    if sum(getattr(arguments, name) is not None for name in names) != 1:
        raise TracewindError(f"The command needs either {' or '.join(names)}. Send exactly one of them.")


def _usage(model: type[Arguments]) -> str:
    keys = ((field.alias or name) + "?" * (not field.is_required()) for name, field in model.model_fields.items())
    return f"Send one object: {{{', '.join(keys)}}}."


def _plain(value: object) -> object:
    """pygls hands over the params of a custom request as named tuples."""
    fields = getattr(value, "_asdict", None)
    return {name: _plain(each) for name, each in fields().items()} if fields else value
