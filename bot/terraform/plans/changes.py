"""From the tree of a plan to its changes. State is on the left of an arrow, and is the `actual` side."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from bot.terraform.limits import MAX_PAIRED_BLOCKS
from bot.terraform.plans.node_values import value_of
from bot.terraform.plans.pairing import likest_pairs
from bot.terraform.plans.tree import Node, Shape, schema_paths
from bot.terraform.report import SCHEMA_NAME, Change, Key, Path, Reason, Step, Steps
from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown, Value

# SDKv2 fills the unset members of a stored element with these.
_ZEROS = (Null(), Text(""), Number(Decimal(0)), Bool(False), Items(()), Members({}))


def changes_in(body: Node) -> Iterator[Change]:
    proven = set(schema_paths(body))
    for change in _changes_below(body, ()):
        names = change.path.dotted.split(".")
        count = next((count for count in range(len(names), 0, -1) if ".".join(names[:count]) in proven), 0)
        yield replace(change, path=replace(change.path, proven_names=count))


def _changes_below(parent: Node, steps: Steps) -> Iterator[Change]:
    blocks: dict[Step, list[Node]] = {}
    # Beside a key, the other names are keys too. And only a map has "elements".
    has_keys = (parent.shape is Shape.OBJECT or not parent.column) and any(
        _is_key(node, is_first_step=not steps) for node in parent.children
    )
    is_map = parent.shape is Shape.OBJECT and parent.hides_elements
    for node in parent.children:
        if node.shape is Shape.BLOCK and node.name:
            blocks.setdefault(node.name, []).append(node)
        elif node.sign:
            # Only a fragment that starts inside a list has an entry without a name.
            is_keyed = (has_keys or is_map) and isinstance(node.name, str)
            step = Key(str(node.name), is_bare=not is_map) if is_keyed else node.name
            found = _attribute_changes(node, (*steps, step or 0))
            yield from _forced(found, parent)
    for name, nodes in blocks.items():
        found = _element_changes(nodes, (*steps, name))
        # A fragment ends where the reporter chose. Anything else that is left open was cut off.
        if not parent.closed and parent.column and nodes[-1] is parent.children[-1] and _only_removes(nodes):
            found = map(_awaiting_its_replacement, found)
        yield from _forced(found, parent)


def _only_removes(nodes: list[Node]) -> bool:
    return all(node.sign == "-" for node in nodes)


def _awaiting_its_replacement(change: Change) -> Change:
    if change.whole_block and isinstance(change.actual, Members):
        return replace(change, actual=replace(change.actual, cut_off=True))
    return change


def _is_key(node: Node, *, is_first_step: bool) -> bool:
    if isinstance(node.name, Key):
        return not node.is_orphan
    return is_first_step and node.name is not None and not SCHEMA_NAME.fullmatch(node.name)


def _forced(changes: Iterator[Change], *nodes: Node) -> Iterator[Change]:
    forced = any(node.forces_replacement for node in nodes)
    return (replace(change, forces_replacement=True) for change in changes) if forced else changes


def _attribute_changes(node: Node, steps: Steps) -> Iterator[Change]:
    is_edited = node.sign == "~" and node.before is None and node.after is None
    edited = [child for child in node.children if child.sign]
    if is_edited and edited and node.shape is Shape.OBJECT:
        yield from _changes_below(node, steps)
    elif is_edited and edited and node.shape is Shape.LIST and all(child.shape is Shape.OBJECT for child in edited):
        found = _element_changes(node.children, steps)
        is_half = not node.closed and _only_removes(edited)
        yield from _forced(map(_awaiting_its_replacement, found) if is_half else found, node)
    elif is_edited and not edited and node.shape is not Shape.JSON:
        yield _unseen_change(node, steps)
    else:
        change = _change(steps, value_of(node, "before"), value_of(node, "after"))
        yield replace(
            change,
            forces_replacement=_forces(node),
            whitespace_only=node.whitespace_only,
            sensitivity_changed=node.sensitivity_changed,
        )


def _unseen_change(node: Node, steps: Steps) -> Change:
    """It is marked as changed, but nothing in it is."""
    unseen = Hidden(sensitive=node.is_sensitive)
    change = _change(steps, unseen, unseen)
    return replace(change, forces_replacement=node.forces_replacement, sensitivity_changed=node.sensitivity_changed)


def _change(steps: Steps, before: Value, after: Value) -> Change:
    return Change(Reason.VALUE_CHANGED, Path(steps), expected=after, actual=before)


def _forces(node: Node) -> bool:
    return node.forces_replacement or any(map(_forces, node.children))


def _element_changes(nodes: list[Node], steps: Steps) -> Iterator[Change]:
    """A set shows an edited element as one removed and one added, so those are paired first."""
    for index, node in enumerate(nodes):
        if node.sign in ("~", ""):
            yield from _attribute_changes(node, steps) if node.after else _edited_element(node, (*steps, index))
    removed = {index: value_of(node, "before") for index, node in enumerate(nodes) if node.sign == "-"}
    added = {index: value_of(node, "after") for index, node in enumerate(nodes) if node.sign == "+"}
    real: list[Change] = []
    slight: list[Change] = []
    pairs = _pairs(removed, added)
    has_siblings = bool(pairs) or any(node.sign in ("~", "") for node in nodes)
    for old, new in pairs:
        before, after = removed.pop(old), added.pop(new)
        differences = list(_differences((*steps, old), before, after)) or [_change(steps, before, after)]
        forced = _forces(nodes[old]) or _forces(nodes[new])
        for change in differences:
            (slight if _is_slight(change) else real).append(replace(change, forces_replacement=forced))
    for index in sorted(removed | added):
        change = _change(steps, removed.get(index, Null()), added.get(index, Null()))
        real.append(
            replace(change, whole_block=True, has_siblings=has_siblings, forces_replacement=_forces(nodes[index]))
        )
    yield from real or _summarised(slight, steps, nodes)


def _edited_element(node: Node, steps: Steps) -> Iterator[Change]:
    changes = list(_changes_below(node, steps))
    yield from changes
    if node.sign and not changes:
        yield _unseen_change(node, steps)


def _is_slight(change: Change) -> bool:
    """Whether it is only how a set element is printed when it is replaced."""
    both_zero = change.expected in _ZEROS and change.actual in _ZEROS
    return both_zero or change.expected in (change.actual, Unknown())


def _summarised(slight: list[Change], steps: Steps, nodes: list[Node]) -> list[Change]:
    """With no real difference, elements that are printed alike are the whole change: they moved, or hash apart."""
    if len(slight) > 1 and all(change.expected == change.actual for change in slight):
        before = Items(tuple(value_of(node, "before") for node in nodes if node.sign != "+"))
        after = Items(tuple(value_of(node, "after") for node in nodes if node.sign != "-"))
        return [replace(_change(steps, before, after), forces_replacement=slight[0].forces_replacement)]
    # An unknown member is enough to replace an element. The unset ones are then only printed as zeros.
    return [change for change in slight if change.expected == Unknown()] or slight


def _pairs(removed: dict[int, Value], added: dict[int, Value]) -> list[tuple[int, int]]:
    old_leaves, new_leaves = (
        {index: set(_leaves(value)) for index, value in list(side.items())[:MAX_PAIRED_BLOCKS]}
        for side in (removed, added)
    )
    return sorted(likest_pairs(old_leaves, new_leaves).items())


def _leaves(value: Value, name: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(value, Members):
        for member, inner in value.members.items():
            yield from _leaves(inner, member)
    elif isinstance(value, Items):
        for inner in value.items:
            yield from _leaves(inner, name)
    elif value not in _ZEROS:
        yield name, value.value.lower() if isinstance(value, Text) else value


def _differences(steps: Steps, before: Value, after: Value) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, Members) and isinstance(after, Members):
        is_map = before.is_map or after.is_map
        for name in before.members | after.members:
            # What a cut-off element lacks may just be unseen.
            if all(name in side.members or not side.cut_off for side in (before, after)):
                inner = (*steps, Key(name) if is_map else name)
                yield from _differences(inner, before.members.get(name, Null()), after.members.get(name, Null()))
    elif isinstance(before, Items) and isinstance(after, Items) and _are_single_objects(before, after):
        yield from _differences((*steps, 0), before.items[0], after.items[0])
    else:
        yield _change(steps, before, after)


def _are_single_objects(*lists: Items) -> bool:
    return all(len(side.items) == 1 and isinstance(side.items[0], Members) for side in lists)
