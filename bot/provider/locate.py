"""From a resource type to its source, reading as few files as will settle it."""

import asyncio
from collections.abc import Iterable

from bot.provider.declaration import ResourceSource
from bot.provider.layout import Layout
from bot.provider.reader import Reader
from bot.provider.resource import Evidence, Reading, read_resource


async def locate(
    reader: Reader, commit: str, layout: Layout, resource_type: str, needed: Evidence
) -> ResourceSource | None:
    """`needed` is what a file with the right name must itself say. One with a similar name must name the type."""

    async def read(path: str) -> Reading | None:
        files = await read_files(reader, commit, [path, *layout.schema_files(path, resource_type)])
        if path not in files:
            return None
        reading = await asyncio.to_thread(read_resource, resource_type, files)
        if reading.source.attributes or reading.evidence < needed:
            return reading
        shared = await read_files(reader, commit, (other for other in layout.shared_files(path) if other not in files))
        return await asyncio.to_thread(read_resource, resource_type, files | shared) if shared else reading

    named = await asyncio.to_thread(layout.named_for, resource_type)
    readings = [
        reading for reading in await asyncio.gather(*map(read, named)) if reading and reading.evidence >= needed
    ]
    defining = [reading for reading in readings if reading.has_resource]
    if convincing := defining or [reading for reading in readings if reading.evidence > Evidence.NONE]:
        return _best(convincing)

    for path in await asyncio.to_thread(layout.resembling, resource_type):
        reading = None if path in named else await read(path)
        if reading and reading.evidence >= max(needed, Evidence.SHORT_NAME):
            return reading.source
    return _best(readings) if readings else None


async def read_files(reader: Reader, commit: str, paths: Iterable[str]) -> dict[str, bytes]:
    wanted = list(paths)
    contents = await asyncio.gather(*(reader.file(commit, path) for path in wanted))
    return {path: content for path, content in zip(wanted, contents, strict=True) if content is not None}


def _best(readings: list[Reading]) -> ResourceSource:
    """Of two implementations, only the running provider knows which is in use: link one, and claim nothing."""
    first, *rivals = sorted(readings, key=lambda reading: -reading.evidence)
    if any(rival.source.sdk != first.source.sdk for rival in rivals):
        return ResourceSource(first.source.path)
    if any(rival.evidence == first.evidence for rival in rivals):
        return ResourceSource(first.source.path, first.source.sdk)
    return first.source
