# yaml-language-server: $schema=../rule.schema.json
id: blocks-planned-as-absent
signatures: [inconsistent-final-plan]
cause: unknown-planned-as-empty
priority: 750
confidence: medium
owner: provider

when:
  reason: [block-count-changed, block-set-length-changed, length-changed]
  expected: zero

headline: '{attribute} was planned as empty while its contents were not yet known'
explanation: >-
  It depends on something made in the same apply. The provider took "unknown" for "none", and entries then
  appeared.
workaround: Plan and apply again; the second run usually passes.
avoid: 'Do not add `depends_on`: it does not help here.'

fix_kinds: [unknown-guard, plan-logic]
fixes:
  - sdk: sdkv2
    text: >-
      Check `d.GetRawConfig()` for unknown values before suppressing or clearing the diff of {attribute}.
links:
  - title: hashicorp/terraform-provider-google#12043
    url: https://github.com/hashicorp/terraform-provider-google/issues/12043
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .rule: block count changed from 0 to 2.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .rule: block count changed from 1 to 2.
