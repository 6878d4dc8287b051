# yaml-language-server: $schema=../rule.schema.json
id: unknown-planned-as-empty
signatures: [inconsistent-final-plan]
cause: unknown-planned-as-empty
priority: 620
confidence: medium
owner: provider

when:
  - difference: presence
    expected: [null, empty]
  - reason: element-appeared
    path_end: key
unless:
  - provider: [null, random, local, terraform]
  - computed: true
    optional: false
  # Nothing suppresses a diff on a plain reference to an id, so its source planned it as empty.
  - attribute:
      matches: _id$
    suppresses_diff: {none_of: [true]}

headline: '{attribute} was planned as empty while its value was not yet known'
explanation: >-
  The value probably comes from something made in the same apply.
other_cause:
  - when:
      suppresses_diff: {none_of: [true]}
    text: the resource that supplies the value planned it as empty, and then filled it in
    check: see whether that resource was updated, rather than created, in the same run.
workaround:
  - text: Plan and apply again, now that the value exists.
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_planned_as_empty]}
avoid: 'Do not add `depends_on`: it does not help here.'

fix_kinds: [unknown-guard, plan-logic]
fixes:
  - sdk: sdkv2
    when:
      suppresses_diff: {none_of: [false]}
    text: >-
      A `DiffSuppressFunc` sees an unknown value as empty. Return false unless {attribute} is known in
      `d.GetRawConfig()`; comparing with the SDK's unknown placeholder does not work.
    code: |
      if config := d.GetRawConfig(); !config.IsNull() && !config.GetAttr("{go_key}").IsWhollyKnown() {
      	return false
      }
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_planned_as_empty]}
  - sdk: framework
    text: In plan modifiers, leave {attribute} alone while its configured value is unknown.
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
      provider "example" produced an invalid new value for .target: was cty.StringVal(""), but now
      cty.StringVal("t-41").
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for null_resource.main to include new values learned so far during apply,
      provider "null" produced an invalid new value for .triggers["id"]: was cty.StringVal(""), but now
      cty.StringVal("t-41").
