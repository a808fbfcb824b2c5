"""The shape of stored JSON. `python -m tests.released.schema` records that of a new format."""

import json
from pathlib import Path

import msgspec

from bot.service.requests.trust import WAITING
from bot.storage import codec

FOLDER = Path(__file__).parent
SNAPSHOT = FOLDER / f"schema-{codec.FORMAT}.jsonl"
CODECS = [each for each in vars(codec).values() if isinstance(each, codec.Codec)]


def schema():
    """Each stored type by name, without the titles and docstrings that are free to change."""
    documents, types = msgspec.json.schema_components([each.kind for each in CODECS])
    for shape in types.values():
        shape.pop("title", None)
        shape.pop("description", None)
    named = dict(zip((each.document for each in CODECS), documents, strict=True))
    return named | types | {f"petition: {name}": fields_of(kind) for name, kind in WAITING.items()}


def fields_of(request):
    """A petition stores its request's fields by name, in a dict that has no shape of its own."""
    shape = msgspec.json.schema(request)["$defs"][request.__name__]
    return {"properties": shape["properties"], "required": shape["required"]}


def recorded():
    return dict(map(json.loads, SNAPSHOT.read_text().splitlines()))


if __name__ == "__main__":
    if (FOLDER / f"format-{codec.FORMAT}.sqlite").exists():
        raise SystemExit(f"Format {codec.FORMAT} is released. Raise FORMAT and add an upgrade.")
    SNAPSHOT.write_text("".join(json.dumps(each) + "\n" for each in sorted(schema().items())))
