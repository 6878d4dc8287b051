# yaml-language-server: $schema=../rule.schema.json
id: upstream-change-passed-on
signatures: [inconsistent-final-plan]
cause: upstream-changed
priority: 510
confidence: medium
owner: another-resource
grouping: related

when:
  provider: [null, random, local, terraform]
  reason: {none_of: [unstated]}
high_when:
  upstream_updated: true
  difference: unrelated
  expected_shape: {none_of: [digest]}

headline: '{upstream_type} changed the value that {attribute} uses, without planning to'
explanation: >-
  It planned that value as unchanged, then updated it. Terraform blames {provider}, but {resource_type} only
  passes on what it is given.
workaround: >-
  Plan and apply again; that usually passes. To avoid it, refer to that resource's input rather than its result.
ask:
  - when:
      has_upstream: false
    text: Which resource does {attribute} take its value from?

fixes:
  - text: >-
      {upstream_type} should plan that attribute as unknown whenever an update can change it: `SetNewComputed`
      or `customdiff.ComputedIf` in its `CustomizeDiff`, on Computed attributes only. Its dependants will
      then show more changes.
links:
  - title: hashicorp/terraform#29472
    url: https://github.com/hashicorp/terraform/issues/29472
  - title: hashicorp/terraform-provider-local#236
    url: https://github.com/hashicorp/terraform-provider-local/issues/236
  - title: Customizing differences
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/customizing-differences

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for null_resource.main to include new values learned so far during apply,
      provider "null" produced an invalid new value for .triggers["build"]: was cty.StringVal("7"), but
      now cty.StringVal("8").
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .image: was cty.StringVal("build-7"), but now
      cty.StringVal("build-8").
