"""Short pastes in Terraform's wording."""

import json

from bot.diagnosis.engine import diagnose
from bot.diagnosis.rules.catalog import builtin_catalog


def string(text):
    return f"cty.StringVal({json.dumps(text)})"


def changed(path, planned, actual):
    """Strings are quoted, and None is null."""

    def printed(value):
        if value is None or isinstance(value, bool):
            return {None: "null", True: "cty.True", False: "cty.False"}[value]
        return string(value) if isinstance(value, str) else f"cty.NumberIntVal({value})"

    return f"{path}: was {printed(planned)}, but now {printed(actual)}"


def result(*reasons, address="acme_thing.main"):
    return "".join(
        "Error: Provider produced inconsistent result after apply\n\n"
        f'When applying changes to {address}, provider "acme" produced an unexpected new value: {reason}.\n\n'
        for reason in reasons
    )


def final_plan(*reasons, address="acme_thing.main"):
    return "".join(
        "Error: Provider produced inconsistent final plan\n\n"
        f"When expanding the plan for {address} to include new values learned so far during apply, "
        f'provider "{address.partition("_")[0]}" '
        f"{reason if reason.startswith('changed') else 'produced an invalid new value for ' + reason}.\n\n"
        for reason in reasons
    )


def plan(*lines, replaced=False):
    action, mark = ("must be replaced", "-/+") if replaced else ("will be updated in-place", "  ~")
    body = "".join(f"      {line}\n" for line in lines)
    return f'  # acme_thing.main {action}\n{mark} resource "acme_thing" "main" {{\n{body}    }}\n\n'


def perpetual(*lines, **options):
    return "Every plan shows this again, straight after an apply:\n\n" + plan(*lines, **options)


def configured(*lines):
    return '```hcl\nresource "acme_thing" "main" {\n' + "".join(f"  {line}\n" for line in lines) + "}\n```\n\n"


def findings(text, catalog=None, **options):
    return diagnose(text, catalog or builtin_catalog(), **options).findings


def only_finding(text, catalog=None, **options):
    [finding] = findings(text, catalog, **options)
    return finding


def visible(advice):
    parts = (advice.warning, advice.headline, advice.explanation, advice.other_cause, advice.check, advice.state)
    return " ".join(part for part in (*parts, advice.workaround, advice.avoid, advice.ask) if part)
