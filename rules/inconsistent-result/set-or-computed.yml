# yaml-language-server: $schema=../rule.schema.json
id: set-or-computed
signatures: [inconsistent-result]
cause: undetermined
priority: 505
confidence: medium
owner: unknown

# After an edit of something else, a text that the service computes is as likely as one that it overrules.
when:
  topics: edit
  mentioned: false
  difference: unrelated
  expected_shape: [text, digest]
  configured: {none_of: [true, false]}
  computed: {none_of: [false]}
  planned_from_state: {none_of: [false]}
  sent: {none_of: [false]}
  operation: {none_of: [create, replace]}

headline: '{attribute} came back with another value than planned'
explanation: If you set it, your value may not be in force. If not, the provider planned its old value.
ask: Does your configuration set {attribute}?
links:
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      I changed the size.

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .endpoint: was cty.StringVal("north"), but now cty.StringVal("south").
  no_match:
    - |
      I changed the endpoint.

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .endpoint: was cty.StringVal("north"), but now cty.StringVal("south").
