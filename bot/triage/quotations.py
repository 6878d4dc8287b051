"""Telling a quotation from output that was pasted with `>` margins: a quotation repeats what was said before.

Only words are compared, since a mail program wraps lines anew and a quote-reply rewrites Markdown.
"""

import re
from collections.abc import Callable, Sequence

from bot.terraform.families import may_hold_report

_PHRASE = 4  # words
_WORD = re.compile(r"[^\W_]++")
_QUOTE = re.compile(r"(?P<marked>(?:^[ \t]*+>.*+\n?)++)(?P<unmarked>(?:[ \t]*+[^>\s].*+\n?)*+)", re.MULTILINE)
_FENCE = re.compile(r"^[ \t>]*+(?:```++|~~~++)[\w-]*+[ \t]*+$", re.MULTILINE)
_LINE_OR_GAP = re.compile(r"\n|…|\.\.\.|\[snip\]")
_CUT_WORD = re.compile(r"\A[\s>]*+[^\W_]++|(?<![^\W_])[^\W_]++\s*+\Z")  # a selection may start and end inside one
_MAIL_FOOTER = re.compile(r"Reply to this email directly|You are receiving this because")
_MAIL_SENDER = r"\*\*\*@\*\*\*|notifications@"  # GitHub masks the addresses in a reply
_MAIL_HEADER = re.compile(rf"^(?:From: |-++ ?Original Message|(?=\w++ ?: |.*:$).*(?:{_MAIL_SENDER}))", re.MULTILINE)
_ATTRIBUTION = re.compile(rf"(?:(?:{_MAIL_SENDER})(?:.*+\n)?.*|@(?P<login>[\w-]++) (?:wrote|said)):\s*+\Z")
_CREDIT = re.compile(r"Originally posted by @(?P<login>[\w-]++)")
_ATTRIBUTION_LENGTH = 200


class Said:
    """What some comments say. Looking a text up takes no longer where they say more."""

    def __init__(self) -> None:
        self._unread: list[str] = []
        self._phrases: set[int] = set()
        self._remarks: set[int] = set()  # whole lines of talk, which two pastes of one kind of error would not share

    def add(self, body: str) -> None:
        self._unread.append(body)

    def holds(self, text: str) -> bool:
        self._read()
        phrases = _phrases_of(text)
        return bool(phrases) and self._phrases.issuperset(phrases)

    def is_source_of(self, quote: str) -> bool:
        """Where the source was edited since, a remark of it still gives the quotation away."""
        if self.holds(quote) or self.holds(_CUT_WORD.sub("", quote)):
            return True
        if self._remarks.isdisjoint(_lines_of(quote)):
            return False
        phrases = _phrases_of(quote)
        return bool(_FENCE.search(quote)) or 2 * sum(phrase in self._phrases for phrase in phrases) > len(phrases)

    def _read(self) -> None:
        while self._unread:
            parts = _FENCE.split(self._unread.pop().replace("\r\n", "\n"))
            words = _WORD.findall("\n".join(parts))
            self._phrases.update(*(_runs(words, length) for length in (1, _PHRASE)))
            self._remarks.update(*(_lines_of(talk) for talk in parts[::2] if not may_hold_report(talk)))


def without_quotes(body: str, is_quotation: Callable[[str, str], bool], said: Said) -> str:
    """`is_quotation` is given a quote and the text just above it."""

    def kept(quote: re.Match[str]) -> str:
        marked, unmarked = quote["marked"], quote["unmarked"]
        if not is_quotation(marked, body[max(0, quote.start() - _ATTRIBUTION_LENGTH) : quote.start()]):
            return _without_borrowed(marked, said) + unmarked
        if not unmarked or (len(_WORD.findall(unmarked)) >= _PHRASE and said.holds(unmarked)):
            return ""
        # Markdown takes an unmarked line for more of the quote's paragraph, so a command there must stay hidden.
        return f"> …\n{unmarked}" if _WORD.search(marked.splitlines()[-1]) else unmarked

    return _QUOTE.sub(kept, body)


def _without_borrowed(quote: str, said: Said) -> str:
    """A quote with words of the writer's own may still hold someone else's fenced output, or their link."""
    parts = re.split(f"({_FENCE.pattern})", quote, flags=re.MULTILINE)
    own = "".join("\n" if said.holds(part) and may_hold_report(part) else part for part in parts)
    return "".join(line for line in own.splitlines(keepends=True) if not ("://" in line and said.holds(line)))


def is_attributed(quote: str, above: str, writer: str) -> bool:
    """Whether the comment itself says that the words are someone else's, which holds after they are deleted."""
    named = _ATTRIBUTION.search(above) or _CREDIT.search(quote)
    return bool(_MAIL_FOOTER.search(quote) or (named and (named["login"] or "").lower() != writer.lower()))


def without_attached_mail(body: str) -> str:
    """Some mail programs append the notification without any margin."""
    footer = _MAIL_FOOTER.search(_QUOTE.sub(r"\g<unmarked>", body))
    header = _MAIL_HEADER.search(body) if footer else None
    return body[: header.start()] if header else body


def _phrases_of(text: str) -> list[int]:
    lines = map(_WORD.findall, _LINE_OR_GAP.split(_FENCE.sub("", text)))
    return [phrase for words in lines for phrase in _runs(words, _PHRASE if len(words) >= _PHRASE else 1)]


def _lines_of(text: str) -> list[int]:
    return [hash(tuple(words)) for words in map(_WORD.findall, text.split("\n")) if len(words) >= _PHRASE]


def _runs(words: Sequence[str], length: int) -> list[int]:
    return [hash(tuple(words[start : start + length])) for start in range(len(words) - length + 1)]
