# yaml-language-server: $schema=../rule.schema.json
id: final-plan-undetermined
signatures: [inconsistent-final-plan]
cause: undetermined
priority: 0
confidence: medium
owner: unknown

headline: the plan for {resource_type} changed during the apply
explanation: >-
  The paste does not show what differed.
workaround: Run a new plan and read it before you apply. A second run often passes.
ask:
  - when:
      reason: unstated
    text: >-
      Please paste the lines under that error's headline, from "When expanding the plan" up to "This is a bug",
      with secrets masked.
  - when:
      has_configuration: true
    text: Does a second apply fail too?
  - when:
      has_configuration: true
    text: Has this happened more than once?
  - How is {attribute} set in your configuration, and does a second apply fail too?
  - How is {attribute} set in your configuration?
links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .label: was known, but now unknown.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .label: was cty.StringVal("a"), but now
      cty.StringVal("b").
