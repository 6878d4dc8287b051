# yaml-language-server: $schema=../rule.schema.json
id: result-undetermined
signatures: [inconsistent-result]
cause: undetermined
priority: 0
confidence: medium
owner: unknown

headline: '{resource_type} came back from the apply different from its plan'
explanation: The paste does not show how the two values differ.
ask:
  - when:
      reason: unstated
    text: >-
      Please paste the lines under that error's headline, from "When applying changes to" up to "This is a bug",
      with secrets masked.
  - when:
      operation: [create, replace, update]
    text: How do the planned and returned values of {attribute} differ? A description is enough.
  - >-
    How do the planned and returned values of {attribute} differ? A description is enough. Was it a create
    or an update?
links:
  - title: What Create may return
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/create#caveats

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply

      When applying changes to example_thing.main, provider
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .tier: was cty.StringVal("a"), but now cty.StringVal("b").
