"""Large providers keep common attribute names in a package of Go constants."""

import re

_SHARED_NAME = re.compile(r"\w+\.(?:Attr|Field)([A-Z]\w*)")
# `KMS`, `Key` and `IDs` in `KMSKeyIDs`; `S3` and `Bucket` in `S3Bucket`.
_CAMEL_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z][a-z]+\d*")


def attribute_named_by(constant: str) -> str | None:
    """`kms_key_id` for `names.AttrKMSKeyID`."""
    shared = _SHARED_NAME.fullmatch(constant)
    return "_".join(_CAMEL_WORD.findall(shared[1])).lower() if shared else None
