"""The JSON Schema of the record, with which editors validate and complete it.

After a change to the record: python -m tracewind.core.record_schema > extension/schemas/record.schema.json
"""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from tracewind.core.record import Record


class _Generator(GenerateJsonSchema):
    """Leaves out the titles, which only repeat the keys."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> dict[str, Any]:
        return super().dataclass_schema(schema) | {"additionalProperties": False}


def record_schema() -> str:
    schema = Record.model_json_schema(schema_generator=_Generator)
    return json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", **_in_draft_7(schema)}, indent=2) + "\n"


def _in_draft_7(value: Any) -> Any:
    if isinstance(value, dict):
        return {"items" if name == "prefixItems" else name: _in_draft_7(each) for name, each in value.items()}
    return [*map(_in_draft_7, value)] if isinstance(value, list) else value


if __name__ == "__main__":
    print(record_schema(), end="")
