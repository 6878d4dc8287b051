"""The model of one resource."""

import re
from posixpath import dirname, join
from typing import get_args

from packaging.version import Version

from bot.decoding import decode
from bot.provider.files.tree import Tree
from bot.provider.generated import generator_of
from bot.provider.model import Operation, ResourceSource
from bot.provider.sdks.framework_values import is_settled
from bot.provider.sdks.recognizing import Found
from bot.provider.sdks.runs import run_of
from bot.provider.sdks.schemas import read_schema
from bot.provider.versions import parse_version

_IN_TURN: tuple[Operation, ...] = ("validate", "plan", "create", "read", "update")  # the short ones while steps last
_FIRST_SDK = re.compile(r"github\.com/hashicorp/terraform(?:-plugin-sdk)?/helper/schema")


def model_of(found: Found, *, gives_up: bool = False) -> ResourceSource:
    """With `gives_up`, the first walk that runs out of steps is the last. The others mostly call the same helpers."""
    adapter, file = found.adapter, found.home.file
    machine = adapter.machine
    machine.libraries.append(adapter.library)
    machine.is_known = is_settled
    machine.restart()
    attributes, has_others = machine.attempt(lambda: read_schema(adapter)) or ({}, True)
    operations = _IN_TURN if attributes or machine.is_complete else ()  # or they would run as long
    machine.calls_back = True
    runs = {}
    for operation in operations:
        if gives_up and machine.has_run_out:
            machine.steps_left = 0
        runs[operation] = run_of(adapter, operation, attributes)
    return ResourceSource(
        file.path,
        adapter.sdk,
        attributes,
        {operation: runs[operation] for operation in get_args(Operation) if runs},
        {path: tuple(fields.values()) for path, fields in adapter.fields.items()},
        generator_of(file.content),
        required_version(machine.packages.tree, file.path, adapter.module),
        has_others,
        is_before_sdkv2=any(map(_FIRST_SDK.fullmatch, file.imports.values())),
        is_too_large=machine.has_run_out,
    )


def required_version(tree: Tree, path: str, module: str) -> Version | None:
    """By the nearest go.mod. A module that is named twice is replaced or excluded, so its version is not known."""
    directory = dirname(path)
    while not (content := tree.read(join(directory, "go.mod"))) and directory:
        directory = dirname(directory)
    lines = (line.partition("//")[0].split() for line in decode(content).split("\n"))
    naming = [" ".join(words) for words in lines if module in words]
    required = re.fullmatch(rf"(?:require )?{re.escape(module)} (v\S+)", naming[0]) if len(naming) == 1 else None
    return parse_version(required[1]) if required else None
