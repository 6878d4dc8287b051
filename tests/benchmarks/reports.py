"""The texts that the benchmarks feed the bot."""

import itertools
import re
from pathlib import Path
from string import Template

from tests import samples

_TYPICAL = Template(Path(__file__).with_name("typical_report.md").read_text())
_ATTRIBUTES = "tier mode engine policy protocol location kind level plan_name family storage_class visibility"
_OTHER_ERROR = "╷\n│ Error: creating the object: 403 Forbidden: the quota of this project is used up\n╵"


def skewed_place(random):
    """A resource type and an attribute. As in a real tracker a few draw most reports: both follow Zipf's law."""

    def zipf(count):
        return random.choices(range(count), [1 / rank for rank in range(1, count + 1)])[0]

    attributes, resource = _ATTRIBUTES.split(), zipf(300)
    return f"example_service{resource % 40}_thing{resource}", attributes[zipf(len(attributes))]


def typical(resource="example_cache", attribute="tier"):
    """About 5 KB: an issue form with versions, configuration, a plan and one error."""
    return _TYPICAL.substitute(resource=resource, attribute=attribute)


def unrelated(resource="example_cache", attribute="tier"):
    """The same form and configuration, without the plan, about an error that is none of the bot's business."""
    return re.sub(r"(?s)Terraform used the selected.*╵", _OTHER_ERROR, typical(resource, attribute))


def _filled(size, part):
    parts = (part(number) for number in itertools.count())
    text = ""
    while len(text) < size:
        text += next(parts)
    return text


def _many_reports(size):
    return _filled(size, lambda number: typical(f"example_thing{number}"))


def _long_configuration(size):
    block = 'resource "example_cache" "c{0}" {{\n  name = "c{0}"\n  tier = lower(var.tiers[{0}])\n}}\n\n'
    return f"```hcl\n{_filled(size, block.format)}```\n\n{samples.final_plan_error()}"


def _long_plan(size):
    lines = _filled(size, '      ~ origin_{0} = "host{0}.test." -> "host{0}.test"\n'.format)
    return samples.PERPETUAL_DIFF.replace("      ~ origin", f"{lines}      ~ origin")


def _long_log(size):
    line = '2026-03-02T10:00:00.000Z [DEBUG] provider.terraform-provider-example: HTTP Response: id={0} status="200"\n'
    return f"```\n{_filled(size, line.format)}```\n\n{samples.CASE_CHANGE}"


# Ways in which a body gets long. Each takes a size in characters.
LONG_BODIES = {"reports": _many_reports, "configuration": _long_configuration, "plan": _long_plan, "log": _long_log}
