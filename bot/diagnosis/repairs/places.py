"""The few lines at which an error's fix is made. Each kind of fix has its roles, and each role has its lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse

from bot.diagnosis.repairs.fix_kinds import FixKind
from bot.provider.crashes import Crash
from bot.provider.generated import generator_of
from bot.provider.go.syntax import Spot, field_text
from bot.provider.go.values import Write
from bot.provider.model import STATE_MODIFIERS, Entry, Generator, Operation, Send, Store
from bot.provider.names import with_parents
from bot.provider.patches.complaint import STORING, WRITES, Complaint

MAX_PLACES = 3

_NEAR = 5  # lines, within which two places are one to a reader
_ROLES: dict[FixKind, tuple[str, ...]] = {
    "keep-prior-value": ("response",),
    "normalize-response": ("response",),
    "map-field": ("response", "tag"),
    "null-for-empty-in-flatten": ("response",),
    "empty-for-null-in-flatten": ("response",),
    "typed-null": ("response", "model"),
    "send-in-request": ("request",),
    "plan-logic": ("plan", "modifier", "schema"),
    "add-computed": ("schema",),
    "remove-computed": ("schema",),
    "add-default": ("schema",),
    "add-use-state-for-unknown": ("schema",),
    "list-to-set": ("schema",),
    "diff-suppress": ("plan", "schema"),
    "reject-input": ("schema",),
    "remove-default": ("default",),
    "remove-use-state-for-unknown": ("modifier", "plan"),
    "use-non-null-state": ("modifier",),
    "custom-type": ("schema", "response"),
    "model-type": ("model", "conversion"),
    "unknown-guard": ("conversion", "plan"),
    "nil-check": ("conversion",),
    "retry-after-write": ("removal", "read-back"),
}
_HAZARDS = {
    "nil-dereference": "dereference",
    "type-assertion": "assertion",
    "index-out-of-range": "index",
    "nil-map-write": "map write",
}


@dataclass(frozen=True, slots=True)
class SourcePlace:
    """A line in the provider's source; or a file, where no line stands out."""

    path: str
    line: int | None
    role: str
    attribute: str = ""
    gap_in: Operation | None = None  # this operation handles the attribute's neighbours here, and not the attribute
    only_in: Operation | None = None  # no other operation has this line
    generator: Generator | None = None
    is_shared: bool = False  # a helper holds the line, and may serve other attributes or resources
    is_shown: bool = True  # in the comment; JSON has the others too


def best_places(complaint: Complaint, kinds: Sequence[FixKind]) -> tuple[SourcePlace, ...]:
    """The first line of each role, in the order of the kinds, and then further lines of those roles."""
    in_file = (SourcePlace(complaint.source.path, None, "resource", generator=complaint.source.generator),)
    if not (declared := _as_declared(complaint)):
        return in_file
    roles = dict.fromkeys(role for kind in kinds for role in _ROLES.get(kind, ()))
    found = {role: _apart(_FINDERS[role](declared)) for role in (*roles, "schema")}
    leading = [places[0] for role, places in found.items() if places and role in roles]
    # The next line is worth a click only if one of the two likeliest fixes is made there.
    likely = {_ROLES[kind][0] for kind in kinds[:2] if kind in _ROLES}
    likeliest = [one for one in leading if one is leading[0] or one.role in likely]
    further = [one for role, places in found.items() for one in places[role in roles :]]
    likeliest += [twin for one in likeliest[:1] if (twin := _twin(one, further))]
    chosen = _apart([*likeliest, *further[:1], *leading, *further])
    # Of two lines that may equally be the one, to show one alone would mislead.
    whole = [one for one in likeliest if _twin(one, further) in (None, *chosen)]
    shown = (replace(one, is_shown=not rank or (one in whole)) for rank, one in enumerate(chosen))
    return tuple(shown) or in_file


def _as_declared(complaint: Complaint) -> Complaint | None:
    """About the attribute of the schema that the error's path stands for. None if it is another version's path."""
    attributes, path = complaint.source.attributes, complaint.attribute
    declared = [one for one in with_parents(path) if one in attributes]
    if not declared:  # a conversion error's path starts at the nested object
        nested = [one for one in attributes if one.endswith(f".{path}")]
        return replace(complaint, attribute=nested[0]) if len(nested) == 1 else complaint
    if declared[-1] != path:  # a key of a map, say, whose values say nothing of the map
        holder = attributes[declared[-1]]
        if not (holder.holds_keys or holder.has_other_members):
            return None
        complaint = replace(complaint, attribute=declared[-1], expected=None, actual=None)
    lists = [one for one in declared if attributes[one].type == "list"]
    # For another order, the error names a member of the elements that moved.
    return replace(complaint, attribute=lists[-1]) if complaint.cause == "order-changed" and lists else complaint


def _twin(place: SourcePlace, others: Iterable[SourcePlace]) -> SourcePlace | None:
    """The update's line for the create's, or a second line that drops the object. The error does not say which."""
    alike = (one for one in others if one.role == place.role and one != place)
    return next((one for one in alike if {one.only_in, place.only_in} == set(WRITES) or one.role == "removal"), None)


def crash_places(crash: Crash, panic: str) -> tuple[SourcePlace, ...]:
    hazards = [one for one in crash.hazards if one.kind == _HAZARDS.get(panic)]
    here = [one for one in hazards if one.at.line == crash.line]
    # Without the reporter's release, a line that cannot panic in this way suggests that the code has moved.
    is_indexed = _HAZARDS.get(panic) in ("index", "map write") and b"[" in (crash.code or b"")
    if crash.line and (here or is_indexed or crash.current or not crash.is_innermost or panic not in _HAZARDS):
        places = [replace(_at(crash.function, "panic"), line=crash.line)]
        places += [_at(one.origin, "origin") for one in here[:1] if one.origin]
        places += [replace(_at(at, "caller"), line=line, is_shown=False) for at, line in filter(None, [crash.caller])]
    else:
        suspects = hazards if len(hazards) <= 2 else [one for one in hazards if one.is_unchecked]
        named = replace(_at(crash.function, "panic"), line=crash.line) if crash.line else None
        places = [*(_at(one.at, "suspect") for one in suspects[:2]), named or _at(crash.function, "function")]
    return _apart(places)


def _apart(places: Iterable[SourcePlace]) -> tuple[SourcePlace, ...]:
    kept: list[SourcePlace] = []
    for place in places:
        if all(one.path != place.path or abs((one.line or 0) - (place.line or 0)) > _NEAR for one in kept):
            kept.append(place)
        if len(kept) == MAX_PLACES:
            break
    return tuple(kept)


def _at(spot: Spot, role: str, attribute: str = "", gap_in: Operation | None = None) -> SourcePlace:
    return SourcePlace(spot.file.path, spot.line, role, attribute, gap_in, generator=generator_of(spot.file.content))


def _in_entry(entry: Entry, at: Spot, role: str, attribute: str) -> SourcePlace:
    return replace(_at(at, role, attribute), is_shared=not entry.key.holds(at) and at.function != entry.key.function)


def _schema(complaint: Complaint) -> Iterator[SourcePlace]:
    declared = complaint.source.attributes.get(complaint.attribute)
    if declared and (entry := declared.entry):
        flags = [entry.fields[name] for name in ("Optional", "Required", "Computed") if name in entry.fields]
        yield _in_entry(entry, flags[0] if flags and not entry.is_shared else entry.key, "schema", complaint.attribute)


def _default(complaint: Complaint) -> Iterator[SourcePlace]:
    entry = complaint.declared and complaint.declared.entry
    if entry and "Default" in entry.fields:
        yield _in_entry(entry, entry.fields["Default"], "default", complaint.attribute)


def _modifier(complaint: Complaint) -> Iterator[SourcePlace]:
    attributes = complaint.source.attributes
    members = (path for path in attributes if path.startswith(f"{complaint.attribute}."))
    paths = (
        () if complaint.cause == "unknown-after-apply" else (complaint.attribute, *members, *complaint.holders[::-1])
    )
    for path in paths:
        entry = attributes[path].entry if path in attributes else None
        for name, at in entry.modifiers.items() if entry else ():
            if entry and name in STATE_MODIFIERS:
                yield _in_entry(entry, at, "modifier", path)


def _plan(complaint: Complaint) -> Iterator[SourcePlace]:
    entry = complaint.declared and complaint.declared.entry
    if entry and entry.suppressor and complaint.in_plan:
        yield _at(entry.suppressor, "plan", complaint.attribute)
    for path in (complaint.attribute, *reversed(complaint.holders)):
        stores = complaint.source.planned_by(path)
        if complaint.cause == "unknown-after-apply":
            stores = [one for one in stores if "unknown" in one.may]
        elif complaint.cause == "stale-computed":
            stores = [one for one in stores if one.may != {"unknown"}]
        yield from (_at((one.mapping or one.trail[-1]).at, "plan", path) for one in stores)


def _model(complaint: Complaint) -> Iterator[SourcePlace]:
    """The fields of the Go type that a conversion error names, or else the attribute's own."""
    fields = complaint.source.fields
    for path in fields if complaint.go_type else ():
        if complaint.attribute in ("", path) or path.endswith(f".{complaint.attribute}"):
            yield from (_at(one.at, "model", path) for one in fields[path] if complaint.names(one.type))
    if not complaint.go_type:
        yield from (_at(one.at, "model", complaint.attribute) for one in fields.get(complaint.attribute, ()))


def _tag(complaint: Complaint) -> Iterator[SourcePlace]:
    """Where a JSON decoder fills the model, the field's tag is the mapping."""
    fields = complaint.source.fields.get(complaint.attribute, ())
    return (_at(one.at, "model", complaint.attribute) for one in fields if "json" in one.tags)


def _conversion(complaint: Complaint) -> Iterator[SourcePlace]:
    readings = [one for _, one in complaint.conversions] or complaint.element_conversions
    return (_at(one.at, "conversion", one.origin.dotted) for one in readings)


def _deciding_line(store: Store, mapping: Write) -> Spot:
    """Where a variable only carries the value to the model, the line that gave the variable that value."""
    earlier = store.trail[: store.trail.index(mapping)]
    is_carried = earlier and earlier[-1].target and earlier[-1].at.function == mapping.at.function
    is_far = is_carried and abs(earlier[-1].at.line - mapping.at.line) > _NEAR
    return mapping.named or (earlier[-1].at if is_far else mapping.at)


def _response(complaint: Complaint) -> Iterator[SourcePlace]:
    """The writes that can store what the error shows. If there are none, where its neighbours are stored."""
    source, attribute = complaint.source, complaint.attribute
    culprits = [one for one in complaint.culprits if one.mapping]
    if complaint.culprits and not culprits:  # the operation was not followed, and will share the read's mapping
        culprits = [one for one in replace(complaint, operations=("read",)).culprits if one.mapping]
    copies = [one for one in complaint.stores(*complaint.operations) if one.kept and one.mapping]
    if complaint.actual == "unknown":  # a line that copies the plan copies that too
        culprits += [one for one in copies if "unknown" in one.may]
    elif not complaint.in_plan and not culprits:  # or one that puts the old state in the plan's place
        culprits = [one for one in copies if one.kept and one.kept.root == "state"]
    # A line that can store nothing else is the likeliest for a null or an empty value, and the answer for any other.
    is_blank = complaint.actual in ("nil", "blank")
    culprits.sort(
        key=lambda one: (
            len(one.may) > 1 if is_blank else one.source != "answer" or (one.answer is None and len(one.may) == 1)
        )
    )
    stored = {name: {one.mapping.at for one in complaint.stores(name) if one.mapping} for name in STORING}
    for one in culprits:
        if one.mapping:
            place = _at(_deciding_line(one, one.mapping), "response", attribute)
            yield replace(place, only_in=_sole_operation(stored, one.mapping.at))
    # A helper decides on a null or an empty value of its own.
    made = (
        one.made
        for one in culprits
        if one.source == "constant" and one.mapping and not one.mapping.at.holds(one.made or one.mapping.at)
    )
    yield from (_at(at, "response", attribute) for at in made if at)
    for operation in complaint.operations:
        if source.handling(operation, attribute).is_from_answer is False:
            others = (one for path in complaint.neighbours for one in source.handling(operation, path).stores)
            mappings = [one.mapping.named or one.mapping.at for one in others if one.mapping and one.answer]
            yield from (_at(at, "response", attribute, operation) for at in mappings[:1])
    for holder in reversed(complaint.holders) if not culprits else ():
        stores = (one for name in complaint.operations for one in source.handling(name, holder).stores)
        culprit = "kept" if complaint.actual == "unknown" else "answer"
        yield from (_at(one.mapping.at, "response", holder) for one in stores if one.mapping and one.source == culprit)


def _request(complaint: Complaint) -> Iterator[SourcePlace]:
    source, attribute = complaint.source, complaint.attribute
    suspects = WRITES[1:] if complaint.cause == "update-ignored" else WRITES
    operations = [one for one in suspects if one in complaint.operations or complaint.in_plan]
    declared = complaint.declared
    is_settable = declared and (declared.is_configurable or declared.is_block)
    for operation in operations:
        if is_settable and source.leaves_out(operation, attribute):
            sends = [one for path in complaint.neighbours for one in source.handling(operation, path).sends]
            # A later call may be given the answer of the first, with the plan merged into it.
            calls = source.runs[operation].requests
            sends.sort(key=lambda one: calls.index(one.request) if one.request in calls else len(calls))
            writes = [one.last_write.at for one in sends if one.last_write]
            spots = [*filterfalse(_is_in_setter, writes), *(one.request for one in sends)]
            yield from (_at(at, "request", attribute, operation) for at in spots[:1])
    sent = {name: {_line_of(one) for one in source.handling(name, attribute).sends} for name in WRITES}
    for operation in reversed(operations):
        for send in source.handling(operation, attribute).sends:
            place = _at(_line_of(send), "request" if send.write else "call", attribute)
            yield replace(place, only_in=_sole_operation(sent, _line_of(send)))


def _is_in_setter(write: Spot) -> bool:
    return field_text((write.function or write).node, "name").startswith("Set")


def _line_of(send: Send) -> Spot:
    return send.write.at if send.write else send.request


def _sole_operation(lines: dict[Operation, set[Spot]], line: Spot) -> Operation | None:
    operations = [name for name, own in lines.items() if line in own]
    return operations[0] if len(operations) == 1 else None


def _removal(complaint: Complaint) -> Iterator[SourcePlace]:
    runs = (complaint.source.runs[name] for name in complaint.operations if name in complaint.source.runs)
    return (_at(at, "removal") for run in runs for at in run.removals)


def _read_back(complaint: Complaint) -> Iterator[SourcePlace]:
    run = complaint.source.runs.get("create")
    return (_at(at, "read-back") for at in (run.requests[:1] if run else ()))


_FINDERS: dict[str, Callable[[Complaint], Iterator[SourcePlace]]] = {
    "schema": _schema,
    "default": _default,
    "modifier": _modifier,
    "plan": _plan,
    "model": _model,
    "tag": _tag,
    "conversion": _conversion,
    "response": _response,
    "request": _request,
    "removal": _removal,
    "read-back": _read_back,
}
