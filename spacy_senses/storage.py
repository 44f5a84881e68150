"""The container for weights and tables: msgpack, with a format version and a checksum."""

import zlib
from pathlib import Path
from typing import Any

import srsly

from .errors import ModelError

FORMAT_VERSION = 1
_FIX = "Reinstall spacy-senses, or restore the saved pipeline from a good copy."

Payload = dict[str, Any]


def pack(kind: str, payload: Payload) -> bytes:
    body = srsly.msgpack_dumps(payload)
    return srsly.msgpack_dumps(
        {"format_version": FORMAT_VERSION, "kind": kind, "crc32": zlib.crc32(body), "body": body}
    )


def unpack(kind: str, data: bytes, source: str = "the saved pipeline") -> Payload:
    damaged = ModelError(f"The {kind} in {source} is damaged. {_FIX}")
    try:
        box: Any = srsly.msgpack_loads(data)
        version = int(box["format_version"])
    except (ValueError, KeyError, TypeError) as error:
        raise damaged from error
    if version > FORMAT_VERSION:
        raise ModelError(
            f"The {kind} in {source} has format version {version}, and this release reads up "
            f"to {FORMAT_VERSION}. Upgrade spacy-senses."
        )
    if box.get("kind") != kind or zlib.crc32(box.get("body", b"")) != box.get("crc32"):
        raise damaged
    payload: Any = srsly.msgpack_loads(box["body"])
    return payload


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError as error:
        raise ModelError(f"The model file {path} is missing. {_FIX}") from error


def read(kind: str, path: Path) -> Payload:
    return unpack(kind, read_bytes(path), str(path))
