"""Whether go.mod requires a release of the framework, or of the SDK, on which the templates work."""

import re

from packaging.version import Version

from bot.provider.declaration import Sdk
from bot.provider.patching.splices import FRAMEWORK
from bot.provider.versions import parse_version

OLDEST: dict[Sdk, tuple[str, Version]] = {
    "framework": (FRAMEWORK, Version("1.2.0")),  # the first with `types.StringPointerValue`
    "sdkv2": ("github.com/hashicorp/terraform-plugin-sdk/v2", Version("2.11.0")),  # with `DiffSuppressOnRefresh`
}


def allows_patches(go_mod: str, sdk: Sdk) -> bool:
    """A module that is named twice is replaced or excluded, so its version is not known."""
    module, oldest = OLDEST[sdk]
    lines = (line.partition("//")[0].split() for line in go_mod.split("\n"))
    naming = [" ".join(words) for words in lines if module in words]
    required = re.fullmatch(rf"(?:require )?{re.escape(module)} (v\S+)", naming[0]) if len(naming) == 1 else None
    version = parse_version(required[1]) if required else None
    return version is not None and version >= oldest
