"""What can be told of any error's message without knowing its kind."""

import re
from http import HTTPStatus

# The lines under a headline that quote the configuration.
SOURCE_CONTEXT = re.compile(r"[\s│]*+(?:with \S++$|on \S++ line \d|\d++: (?![A-Z][a-z])|[├─])")

_PHRASES = {str(status.value): status.phrase.lower() for status in HTTPStatus if status >= HTTPStatus.BAD_REQUEST}
_UNWANTED = re.compile(r"\b(?:status|expected[ :]{1,2}2\d\d)\b[^.]{0,60}?\bgot\b")
_EXPECTED = re.compile(r"\b(?:expected|want(?:ed)?)\b[a-z :=]{1,30}+\d{3}\b")
_STATUS = re.compile(
    r"(\b(?:http(?:/[\d.]{1,3})?|status(?:[ _]?code)?|code|error|response|returned)[ :=\"(\[]{1,4}"
    r"|/[^\s/]{0,200}: |\): |\]\[)?"
    r"(?<![\w./-])([45]\d\d)(?![\w/-]|\.\d)[ :(]{0,3}"
)


def http_status(message: str) -> int | None:
    """Of a failed request."""
    message = _EXPECTED.sub("", _UNWANTED.sub("status", message.lower()))
    for found in _STATUS.finditer(message):
        if found[2] in _PHRASES and (found[1] or message.startswith(_PHRASES[found[2]], found.end())):
            return int(found[2])
    return None
