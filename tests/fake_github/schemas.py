"""Checks against GitHub's published schemas, as the models of githubkit-schemas."""

import json

from pydantic import ValidationError


class Checks:
    """Collects JSON now and validates it later: importing the models takes over a second."""

    def __init__(self, enabled):
        self._enabled = enabled
        self._pending = set()
        self._problems = []

    def expect(self, model, data, *, closed=False):
        """`closed` also refuses fields that the schema does not have, such as a misspelled optional one."""
        if self._enabled:
            self._pending.add((model, json.dumps(data), closed))

    def expect_webhook(self, event, payload):
        self.expect("Webhook" + f"{event}_{payload['action']}".title().replace("_", ""), payload)

    def complain(self, problem):
        self._problems.append(problem)

    def take_problems(self):
        pending, self._pending = self._pending, set()
        problems, self._problems = self._problems, []
        return sorted({*problems, *(problem for check in pending for problem in _violations(*check))})


def _violations(name, text, closed):
    from githubkit_schemas.v2026_03_10 import models

    model = getattr(models, name)
    try:
        model.model_validate_json(text, strict=True)
    except ValidationError as error:
        for fault in error.errors():
            yield f"{name}.{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
    if closed:
        known = {field.alias or key for key, field in model.model_fields.items()}
        yield from (f"{name} has no field {key}" for key in json.loads(text) if key not in known)
