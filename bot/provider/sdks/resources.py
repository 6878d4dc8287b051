"""The model of one resource."""

import re
from dataclasses import replace
from posixpath import dirname, join

from packaging.version import Version

from bot.decoding import decode
from bot.provider.files.tree import Tree
from bot.provider.generated import generator_of
from bot.provider.model import Operation, ResourceSource
from bot.provider.sdks.framework_values import is_settled
from bot.provider.sdks.recognizing import Found
from bot.provider.sdks.runs import Runs
from bot.provider.sdks.schemas import read_schema
from bot.provider.versions import parse_version

_IN_TURN: tuple[Operation, ...] = ("validate", "plan", "create", "read", "update")  # the short ones while steps last
_FIRST_SDK = re.compile(r"github\.com/hashicorp/terraform(?:-plugin-sdk)?/helper/schema")


def model_of(found: Found, *, gives_up: bool = False) -> ResourceSource:
    """With `gives_up`, a create or a read that is too long is the last walk. The rest mostly call the same helpers."""
    model = lazy_model_of(found)
    for operation in _IN_TURN if model.runs else ():
        if model.runs[operation].is_too_long and gives_up and operation in ("create", "read"):
            found.adapter.machine.steps_left = 0
    return replace(model, runs=dict(model.runs))


def lazy_model_of(found: Found) -> ResourceSource:
    """It walks an operation only when asked about it, so threads cannot share it."""
    adapter, file = found.adapter, found.home.file
    machine = adapter.machine
    machine.libraries.append(adapter.library)
    machine.is_known = is_settled
    machine.restart()
    attributes, has_others = machine.attempt(lambda: read_schema(adapter)) or ({}, True)
    machine.calls_back = True
    return ResourceSource(
        file.path,
        adapter.sdk,
        attributes,
        Runs(adapter, attributes) if attributes or machine.is_complete else {},  # or they would run as long
        generator_of(file.content),
        required_version(machine.packages.tree, file.path, adapter.module),
        has_others,
        is_before_sdkv2=any(map(_FIRST_SDK.fullmatch, file.imports.values())),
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
