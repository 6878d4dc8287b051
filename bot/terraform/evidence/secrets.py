"""Spots credentials whose form gives them away. Examples from documentation do not count."""

import re2

_FORMS = (
    r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\+[nr]|[│>]|[\w-]+: \S+)*[A-Za-z0-9+/]{40}",
    r"\b(?:AKIA|ASIA)[A-Z2-7]{16}\b",  # AWS
    r"\bgh[pousr]_[A-Za-z0-9]{36}",
    r"\bgithub_pat_\w{60,}",
    r"\bglpat-[\w-]{20,}",  # GitLab
    r"\bxox[abeprs]-\d[A-Za-z0-9-]{20,}",  # Slack
    r"hooks\.slack\.com/services/T\w+/B\w+/\w{20,}",
    r"\bAIza[\w-]{35}",  # Google
    r"\bya29\.[\w-]{40,}",
    r"\b[A-Za-z0-9]{14}\.atlasv1\.[\w-]{60,}",  # HCP Terraform
    r"\bhv[sb]\.[\w-]{24,}",  # Vault
    r"\bdapi[0-9a-f]{32}",  # Databricks
    r"\bdo[opr]_v1_[0-9a-f]{64}",  # DigitalOcean
    r"\b[sr]k_live_[A-Za-z0-9]{20,}",  # Stripe
    r"\bSG\.[\w-]{22}\.[\w-]{43}",  # SendGrid
    r"\bAccountKey=[A-Za-z0-9+/]{86}==",  # Azure Storage
    r"\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}",  # a signed JWT
)
_SECRET = re2.compile("|".join(_FORMS).encode())
_ANYWHERE = re2.compile("|".join(_FORMS).replace(r"\b", "").encode())
# With the rest of a key's lines, and of a token that is longer than its form needs.
_WHOLE = re2.compile(
    (
        r"-----BEGIN [A-Z ]*PRIVATE KEY[^-]*-----(?:[^-]|-[^-])*|(?:"
        + "|".join(_FORMS[1:]).replace(r"\b", "")
        + r")[\w.+/=-]*"
    ).encode()
)
_PLACEHOLDER = re2.compile(rb"(?i)example|redacted|xxxxx|000000|aaaaaaaa$|123456789|abcdefgh")


def may_hold_secret(pasted: str) -> bool:
    """A first look at text whose escapes and margins are still there."""
    return "PRIVATE KEY" in pasted or bool(_ANYWHERE.search(pasted.replace("\\_", "_").encode(errors="replace")))


def holds_secret(text: str) -> bool:
    return any(not _PLACEHOLDER.search(found.group()) for found in _SECRET.finditer(text.encode(errors="replace")))


def masked(text: str) -> str:
    return str(_WHOLE.sub(b"(secret)", text.replace("\\_", "_").encode(errors="replace")).decode(errors="replace"))
