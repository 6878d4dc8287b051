"""Provider versions, as reporters and release headings write them."""

import re

from packaging.version import InvalidVersion, Version

# `= v5.1.0-beta1`; also with `+build`, or with the `_x5` of a plugin's file name.
_EXACT = re.compile(
    r"=?\s*v?(\d{1,9}\.\d{1,9}\.\d{1,9}(?:-[0-9a-z.-]{1,30})?)(?:\+[0-9a-z.-]+)?(?:_x\d)?", re.IGNORECASE
)


def version_text(text: str | None) -> str | None:
    """`5.1.0` for `v5.1.0` or `= 5.1.0`. None for what names no single release: `~> 5.0`, `5.x`, `5.1`, `latest`."""
    match = _EXACT.fullmatch((text or "").strip(" \t\"'`."))
    return match[1] if match else None


def parse_version(text: str | None) -> Version | None:
    try:
        version = Version(version_text(text) or "")
    except InvalidVersion:
        return None
    is_local_build = version.is_devrelease or not any(version.release)
    return None if is_local_build else version


def tags_of(text: str | None) -> list[str]:
    """What a release's tag may be called, the likelier first."""
    version = version_text(text)
    return [f"v{version}", version] if version else []
