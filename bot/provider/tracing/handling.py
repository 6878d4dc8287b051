"""Whether an operation sends an attribute or reads it back, judged beside what it does for the others."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from bot.provider.go import GoExpression
from bot.provider.go_nodes import arguments, call_of
from bot.provider.trace import LineRole, Mention
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.uses import Use, Uses
from bot.terraform.syntax.constants import attribute_named_by
from bot.terraform.syntax.trees import text_of

_UNQUOTED_KEY = re.compile(rb'\.(Get|GetOk|GetOkExists|Set)\((?!"[\w.]*"[,)]|\))')


class Handling:
    def __init__(self, code: ResourceCode, uses: Uses) -> None:
        self._code, self._uses = code, uses
        self._handling = cache(self._find_handling)
        self._hands_over = cache(self._find_handover)

    def handles(self, path: str, role: LineRole, operation: str) -> bool | None:
        """Whether it is sent, or read back. False only where most of its neighbours are, in code that was read."""
        if any(self._handling(one, role, operation, surely=False) for one in (path, *self._code.children(path))):
            return True
        others = [one for one in self._code.neighbours(path) if self._should_be_handled(one, role, operation)]
        handled = [one for one in others if self._handling(one, role, operation)]
        is_doubtful = self._hands_over(operation) or any(use.role == role for use in self._uses.unplaced(path))
        is_plain = path in self._code.attributes and not is_doubtful
        return False if is_plain and handled and 2 * len(handled) >= len(others) else None

    def lacks(self, path: str, role: LineRole, operation: str) -> bool:
        is_due = path in self._code.attributes and self._should_be_handled(path, role, operation)
        return is_due and self.handles(path, role, operation) is False

    def _should_be_handled(self, path: str, role: LineRole, operation: str) -> bool:
        declared = self._code.attributes[path]
        if role == "response":
            return path not in ("id", "timeouts")
        return (
            path != "timeouts"
            and (declared.is_configurable or declared.is_block)
            and not (operation == "update" and declared.forces_replacement)
        )

    def _find_handling(self, path: str, role: LineRole, operation: str, *, surely: bool = True) -> list[Use]:
        def counts(use: Use) -> bool:
            runs = operation in use.operations or (not surely and not use.operations and use.weight > 0.1)
            if role == "response":
                return runs and use.role == role and not use.only_tests and (use.value is not None or use.weight > 0.5)
            # A function that the read calls too may still build a request.
            return runs and not use.only_tests and (use.role == role or (not surely and use.value is None))

        return list(filter(counts, self._uses.of(path)))

    def _find_handover(self, operation: str) -> bool:
        """Whether code may handle any attribute: an unread function that gets them all, or a key made at run time."""
        calls = self._code.calls
        unread = (name for _, name in calls.unread if operation in calls.operations_at(name))
        return any(map(self.is_given_everything, unread)) or any(map(self._makes_keys, calls.reached[operation]))

    def _makes_keys(self, code: GoExpression) -> bool:
        for found in _UNQUOTED_KEY.finditer(code.file.content, code.node.start_byte, code.node.end_byte):
            method = code.node.descendant_for_byte_range(*found.span(1))
            call = call_of(method) if method else None
            receiver = method.prev_named_sibling if method else None
            if call and arguments(call) and receiver and self._is_whole_data(code.at(receiver)):
                key = code.at(arguments(call)[0])
                if not (attribute_named_by(text_of(key.node)) or self._code.program.string(key)):
                    return True
        return False

    def is_given_everything(self, callee: GoExpression) -> bool:
        call = call_of(callee.node)
        receiver = callee.node.prev_named_sibling if callee.node.type == "field_identifier" else None
        given = (*arguments(call), receiver) if call else ()
        return any(self._is_whole_data(callee.at(one)) for one in given if one)

    def _is_whole_data(self, expression: GoExpression) -> bool:
        types = self._code.types
        is_data = expression.node.type == "identifier" and "ResourceData" in types.written_type(expression)
        named = types.of(expression)
        return is_data or bool(types.is_model(named)) or bool(named and named.name.lower().endswith("model"))

    def gaps(self, path: str) -> Iterator[Mention]:
        """For each operation that leaves it out, the line of its nearest neighbour."""
        wanted: list[tuple[LineRole, str]] = [("response", "read"), ("request", "create"), ("request", "update")]
        for role, operation in wanted:
            if self.lacks(path, role, operation):
                beside = (
                    use for other in self._code.neighbours(path) for use in self._handling(other, role, operation)
                )
                nearest = next(beside)
                yield replace(self._code.mention(nearest.at, role, 1.1), is_gap=True, operations=frozenset({operation}))
