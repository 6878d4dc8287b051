"""From a resource type to its file, reading as few files as will settle it."""

import asyncio
import re
from collections.abc import Iterable

from bot.decoding import decode
from bot.provider.go import Program
from bot.provider.layout import MAX_CANDIDATES
from bot.provider.names import short_name
from bot.provider.resource import Candidate, Evidence, read_resource
from bot.provider.snapshot import Snapshot


async def locate(snapshot: Snapshot, resource_type: str, needed: Evidence) -> list[Candidate]:
    """The likeliest file, then any that make as good a claim.

    `needed` is what a file with the right name must itself say. Any other file must name the type.
    """

    async def read(paths: Iterable[str]) -> list[Candidate]:
        files = (await snapshot.files(paths)).values()
        candidates = [await asyncio.to_thread(read_resource, resource_type, file) for file in files]
        return [candidate for candidate in candidates if not candidate.is_data_source]

    named = await asyncio.to_thread(snapshot.layout.named_for, resource_type)
    candidates = [candidate for candidate in await read(named) if candidate.evidence >= needed]
    defining = [candidate for candidate in candidates if candidate.has_resource]
    if convincing := defining or [candidate for candidate in candidates if candidate.evidence > Evidence.NONE]:
        return _best(convincing)
    if whole := [one for one in candidates if one.sdk and snapshot.layout.has_own_package(one.path)]:
        return _best(whole)  # the rest of it is in other files

    async def first_naming(paths: Iterable[str], least: Evidence = Evidence.SHORT_NAME) -> list[Candidate]:
        for path in paths:
            if found := [one for one in await read([path]) if one.evidence >= max(needed, least)]:
                return found
        return []

    resembling = await asyncio.to_thread(snapshot.layout.resembling, resource_type)
    return (
        await first_naming(resembling)
        or await first_naming(await _naming(snapshot, resource_type))
        or await read(await _registered(snapshot, resource_type))
        or await first_naming(resembling, Evidence.PATTERN)
        or _best(candidates)
    )


async def _naming(snapshot: Snapshot, resource_type: str) -> list[str]:
    """The files that spell out the type, or its end, where a resource would."""
    short = re.escape(short_name(resource_type))
    pattern = f'(Resource|Name|Type).*"({re.escape(resource_type)}|_?{short}|%s_{short})"'
    return (await snapshot.search(f'{short_name(resource_type)}"', pattern))[:MAX_CANDIDATES]


async def _registered(snapshot: Snapshot, resource_type: str) -> list[str]:
    """The file of the function in `"acme_queue": queues.ResourceQueue()`, where the key may be a constant."""
    quoted = f'"{resource_type}"'
    if paths := await _registered_under(snapshot, quoted):
        return paths
    declaring = await snapshot.search(quoted, f"= {re.escape(quoted)}")
    for content in (await snapshot.contents(declaring[:1])).values():
        for constant in re.findall(rf"\b(\w++)(?: ++string)? ++= {re.escape(quoted)}", decode(content))[:2]:
            if paths := await _registered_under(snapshot, constant):
                return paths
    return []


async def _registered_under(snapshot: Snapshot, key: str) -> list[str]:
    entry = rf"{re.escape(key)}(:|\] =) +"
    for file in (await snapshot.files((await snapshot.search(key, entry))[:2])).values():
        program = Program([file], snapshot.layout.directories.keys())
        for _, function in re.findall(rf"(?<!\w){entry}([\w.]+)\(", decode(file.content)):
            name = None if "datasource" in function.lower() else program.name_in(file, function)
            if name and (path := await snapshot.home_of(name, file.path, set())):
                return [path]
    return []


def _best(candidates: list[Candidate]) -> list[Candidate]:
    ranked = sorted(candidates, key=lambda candidate: -candidate.evidence)
    return [one for one in ranked if one.sdk != ranked[0].sdk or one.evidence == ranked[0].evidence]
