# yaml-language-server: $schema=../rule.schema.json
id: number-precision-replanned
signatures: [inconsistent-final-plan]
cause: number-precision
priority: 660
confidence: medium
owner: provider

when:
  detail: float

headline: '{attribute} lost precision between the plan and the apply'
explanation: >-
  The two numbers differ {difference}: somewhere the value passes through a type with fewer digits.

fix_kinds: [normalize-response, keep-prior-value, model-type]
fixes:
  - text: If {attribute} is an identifier or can exceed 2^53, store it as a string.
links:
  - title: elastic/terraform-provider-elasticstack#2400
    url: https://github.com/elastic/terraform-provider-elasticstack/issues/2400

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .serial: was
      cty.NumberIntVal(9007199254740993), but now cty.NumberIntVal(9007199254740992).
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .serial: was cty.NumberIntVal(7), but now
      cty.NumberIntVal(8).
