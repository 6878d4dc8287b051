"""Reading outwards from a resource's file, or from a panic's frames, for as long as the allowance lasts."""

import asyncio
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.decoding import decode
from bot.provider.declaration import ResourceSource, Sdk
from bot.provider.go import GoFile
from bot.provider.inquiry import Subject
from bot.provider.patching.libraries import allows_patches
from bot.provider.resource import sdk_of
from bot.provider.snapshot import Snapshot
from bot.provider.trace import Trace
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.crashes import own_frames, trace_crash
from bot.provider.tracing.study import Study
from bot.terraform.evidence.frames import Frame

MAX_ROUNDS = 8
MAX_NAMES = 60  # that are looked for in one round


async def follow_resource(
    snapshot: Snapshot, path: str, subject: Subject, *, reserve: int, today: Snapshot | None
) -> ResourceSource:
    """`reserve` is left of the allowance for others. `today` is the default branch, if `snapshot` is a release."""
    files = await snapshot.files([path])

    async def study(of: Mapping[str, GoFile]) -> Study:
        code = await asyncio.to_thread(
            ResourceCode, subject.resource_type, [*of.values()], snapshot.layout.directories.keys()
        )
        return Study.of(subject, code)

    found = await study(files)
    for _ in range(MAX_ROUNDS):
        spare = snapshot.allowance.left - reserve - bool(subject.attributes)  # one is for go.mod
        more = await _next_files(snapshot, found, set(files), spare)
        if not more:
            break
        files |= await snapshot.files(more)
        found = await study(files)

    source = await asyncio.to_thread(found.source)
    if any(one.edits for one in source.traces.values()) and not await _allows_patches(today or snapshot, source.sdk):
        return replace(source, traces={name: _with_edits(one, None) for name, one in source.traces.items()})
    if today is None:
        return source
    # A patch must fit the code that the maintainer has now, and the fault may have been mended since the release.
    declaring = (source.attributes[name].path for name in source.traces if name in source.attributes)
    current = await _as_of(today, files, source.traces.values(), declaring)
    mended = await asyncio.to_thread((await study(current)).source) if current else None
    traces = {name: _with_edits(one, mended.traces[name] if mended else None) for name, one in source.traces.items()}
    return replace(source, traces=traces)


async def follow_crash(snapshot: Snapshot, frames: Sequence[Frame], today: Snapshot | None) -> Trace | None:
    own, files = own_frames(frames, snapshot.layout), dict[str, GoFile]()
    for frame in own:
        files |= await snapshot.files([frame.path] if frame.path else [])
        name = frame.function.name.rpartition(".")[2]
        if not any(
            re.search(rb"func (\(.*\) )?%s[(\[]" % re.escape(name.encode()), one.content) for one in files.values()
        ):
            home = await snapshot.home_of(frame.function, frame.path or "", set(files))
            files |= await snapshot.files([home] if home else [])
    trace = await asyncio.to_thread(trace_crash, own, files)
    if not trace.mentions:
        return None
    touched = [files[one.path] for edit in trace.edits.values() for one in edit]
    if touched and not await _allows_patches(today or snapshot, sdk_of(None, touched[0])):
        return replace(trace, edits={})
    if today is None or not touched:
        return trace
    # The trace's line says nothing about a file that has changed since.
    current = await _as_of(today, files, [trace], ())
    is_same = current is not None and all(current[path].content == file.content for path, file in files.items())
    return trace if is_same else replace(trace, edits={})


async def _next_files(snapshot: Snapshot, study: Study, read: set[str], spare: int) -> list[str]:
    """A few at a time, since each may change what is worth reading."""
    code = study.code
    is_whole = code.attributes and code.calls.reached.get("read")
    parts = [] if is_whole else snapshot.layout.package_files(code.main.path)
    chosen = [path for path in parts if path not in read | snapshot.absent][: max(0, spare)]
    for name in (await asyncio.to_thread(study.open_names))[:MAX_NAMES]:
        if len(chosen) >= min(spare, max(2, spare // 3)):
            break
        path = await snapshot.home_of(name, code.main.path, read | snapshot.absent)
        if path and path not in chosen:
            chosen.append(path)
    return chosen


async def _allows_patches(snapshot: Snapshot, sdk: Sdk | None) -> bool:
    return sdk is not None and allows_patches(decode((await snapshot.contents(["go.mod"])).get("go.mod", b"")), sdk)


async def _as_of(
    today: Snapshot, files: Mapping[str, GoFile], traces: Iterable[Trace], also: Iterable[str]
) -> dict[str, GoFile] | None:
    """The files, with today's version of those that a patch would touch. None if there are none, or one is gone."""
    touched = [one.path for trace in traces for edit in trace.edits.values() for one in edit]
    wanted = list(dict.fromkeys([*touched, *also])) if touched else []
    current = await today.files(wanted)
    return {**files, **current} if wanted and len(current) == len(wanted) else None


def _with_edits(trace: Trace, today: Trace | None) -> Trace:
    today = today or Trace()
    edits = {template: edit for template, edit in today.edits.items() if template in trace.edits}
    return replace(trace, edits=edits, stores=trace.stores & today.stores)
