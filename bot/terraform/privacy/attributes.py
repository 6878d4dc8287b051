"""Where a path stops. Below a map or a dynamic value, Terraform prints the user's keys just as it prints attributes.

Every report passes through `confined`, whichever reader made it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum, auto
from itertools import zip_longest
from typing import Protocol

from bot.terraform.privacy.pasted_code import PastedCode
from bot.terraform.privacy.vocabulary import (
    DOCUMENT_FIELDS,
    DYNAMIC_ATTRIBUTES,
    DYNAMIC_UNLESS_INDEXED,
    KEYED_FIELDS,
    SCHEMALESS_TYPES,
)
from bot.terraform.report import SCHEMA_NAME, Change, Key, Path, Report, Step, Steps
from bot.terraform.values import Members, Value

_KEYED = re.compile(
    r"(?:\w*_)?(?:tags|labels|annotations|headers|variables|vars|triggers|keepers|secrets)(?:_all|_replace)?"
    r"|api_keys|app_settings|env"
)
_PAIR_FIELDS = ("key", "name", "value")  # of a list that stands in for a map


class DeclaredAttribute(Protocol):
    @property
    def holds_keys(self) -> bool:
        """It is a map or a dynamic value, or a collection of those."""


class ResourceSchema(Protocol):
    @property
    def attributes(self) -> Mapping[str, DeclaredAttribute]:
        """By dotted path."""


Schemas = Callable[[str], ResourceSchema | None]  # by resource type


class _Below(Enum):
    """What the next name in a path is."""

    ATTRIBUTES = auto()
    DOCUMENT = auto()  # a field of a dynamic value
    KEYS = auto()
    USERS_NAME = auto()  # anything at all, since a name before it was the user's


def holds_keys(name: str) -> bool:
    """Whether attributes of this name are maps in most providers."""
    return len(name) < 100 and _KEYED.fullmatch(name) is not None


def confined(report: Report, schemas: Schemas | None, code: PastedCode) -> Report:
    """The report, with each name that may be the user's turned into a key."""
    schema = schemas(report.resource_type) if schemas and report.resource_type and not report.is_data_source else None
    declared = schema.attributes if schema else {}
    # What one error shows about an attribute holds for the others too.
    dynamic = {change.path.steps[:1] for change in report.changes if _starts_dynamic(change, report.resource_type)}

    def confine(change: Change) -> Change:
        steps, below = _walk(change.path.steps, declared, code, is_dynamic=change.path.steps[:1] in dynamic)
        if below in (_Below.DOCUMENT, _Below.USERS_NAME):
            return replace(change, path=Path(steps), expected=_as_map(change.expected), actual=_as_map(change.actual))
        return change if steps == change.path.steps else replace(change, path=Path(steps))

    return replace(report, changes=tuple(map(confine, report.changes)))


def _walk(
    steps: Steps, declared: Mapping[str, DeclaredAttribute], code: PastedCode, *, is_dynamic: bool
) -> tuple[Steps, _Below]:
    kept: list[Step] = []
    shown, below = "", _Below.ATTRIBUTES
    for step, following in zip_longest(steps, steps[1:]):
        name = _printed_name(step)
        if name is None:
            if isinstance(step, Key) and step.text and below is not _Below.USERS_NAME:
                below = _Below.KEYS if shown in declared else _Below.USERS_NAME
            kept.append(step)
            continue
        path = f"{shown}.{name}" if shown else name
        if below is _Below.USERS_NAME or not (
            path in declared
            or _is_name(step, below, kept)
            or (_could_be_configured(step, name, below, kept) and code.has_attribute(path))
        ):
            kept.append(Key(name))
            below = _Below.USERS_NAME
            continue
        kept.append(name)
        if holds_keys(name) or (below is _Below.DOCUMENT and name in KEYED_FIELDS):
            below = _Below.KEYS
        elif (path in declared and declared[path].holds_keys) or (is_dynamic and not shown):
            below = _Below.DOCUMENT
        elif path in declared and not is_dynamic:
            below = _Below.ATTRIBUTES
        elif isinstance(following, str) and (name in DYNAMIC_ATTRIBUTES or code.holds_keys(path)):
            below = _Below.DOCUMENT
        shown = path
    return tuple(kept), below


def _starts_dynamic(change: Change, resource_type: str | None) -> bool:
    """Whether the first attribute is taken to be dynamic, where no schema says."""
    steps = change.path.steps
    if not steps or resource_type in SCHEMALESS_TYPES or steps[0] in DYNAMIC_ATTRIBUTES:
        return True
    if steps[0] in DYNAMIC_UNLESS_INDEXED and len(steps) > 1 and isinstance(steps[1], str):
        return True
    # No schema has a tuple, or a name like `myKey`, so a dynamic value starts somewhere before it.
    return change.is_dynamic or any((name := _printed_name(step)) and not SCHEMA_NAME.fullmatch(name) for step in steps)


def _printed_name(step: Step) -> str | None:
    return step if isinstance(step, str) else step.text if isinstance(step, Key) and step.is_bare else None


def _is_name(step: Step, below: _Below, before: list[Step]) -> bool:
    if not isinstance(step, str):
        return False
    if below is _Below.KEYS:
        return step in _PAIR_FIELDS and isinstance(before[-1], int)
    return step in DOCUMENT_FIELDS if below is _Below.DOCUMENT else SCHEMA_NAME.fullmatch(step) is not None


def _could_be_configured(step: Step, name: str, below: _Below, before: list[Step]) -> bool:
    """At the top, or in a list of blocks. Elsewhere a configuration proves nothing: 0.11 wrote maps like blocks."""
    is_in_block = isinstance(step, str) and below is _Below.DOCUMENT and isinstance(before[-1], int)
    return (not before or is_in_block) and SCHEMA_NAME.fullmatch(name) is not None


def _as_map(value: Value) -> Value:
    return replace(value, is_map=True) if isinstance(value, Members) else value
