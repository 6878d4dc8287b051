# yaml-language-server: $schema=../rule.schema.json
id: null-and-empty-replanned
signatures: [inconsistent-final-plan]
cause: null-vs-empty
priority: 650
confidence: medium
owner: provider

when:
  difference: null-vs-empty
unless:
  provider: [null, random, local, terraform]
high_when:
  - expected: null
  - error_count: 1

headline: '{attribute} switched between null and {empty} when it was planned again'
explanation: >-
  Often a newer provider has added a default that older state lacks.
workaround: >-
  Plan and apply again. If it began with a provider upgrade, pinning the previous version also works.

fix_kinds: [keep-prior-value, add-default]
fixes:
  - sdk: sdkv2
    when:
      has_default: {none_of: [false]}
    text: >-
      If {attribute} gained a default, add a state upgrader that writes it into older state.
  - sdk: framework
    text: Plan {attribute} the same way whether or not the other inputs are known.
links:
  - title: hashicorp/terraform-provider-vault#2037
    url: https://github.com/hashicorp/terraform-provider-vault/pull/2037
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .paused: was null, but now cty.False.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .paused: was null, but now cty.True.
