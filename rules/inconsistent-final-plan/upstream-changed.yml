# yaml-language-server: $schema=../rule.schema.json
# Another resource changed a value that it had planned as unchanged.
common:
  signatures: [inconsistent-final-plan]
  cause: upstream-changed
  confidence: medium
  owner: another-resource
  in_force: true

  headline: '{upstream_type} changed the value that {attribute} uses, without planning to'
  ask:
    - when:
        has_upstream: false
      text: Which resource does {attribute} take its value from?
  links:
    - title: hashicorp/terraform#29472
      url: https://github.com/hashicorp/terraform/issues/29472
    - title: hashicorp/terraform-provider-local#236
      url: https://github.com/hashicorp/terraform-provider-local/issues/236
    - title: Customizing differences
      url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/customizing-differences

rules:
  - id: upstream-changed
    possible_when:
      - {reason: [value-changed, block-count-changed, block-set-length-changed]}
    priority: 500
    when:
      - difference: [unrelated, presence, elements, order, precision]
      - reason: [planned-set-element, actual-set-element, element-appeared, element-vanished, length-changed]
      - reason: value-changed
        has_upstream: true
    high_when:
      upstream_updated: true
      configured: true
      difference: unrelated
      expected_shape: {none_of: [digest]}
    explanation:
      - when:
          upstream_elsewhere: true
        text: >-
          It planned that value as unchanged, then updated it. Terraform blames {provider}, which is probably
          innocent: it only received the value.
      - >-
        Terraform blames {resource_type}, which probably only received the value.
    workaround:
      - text: >-
          Plan and apply again; that usually passes. To avoid it, refer to that resource's input rather than its
          result.
        verified: {tool: Terraform 1.15.5, scenarios: [upstream_changed]}
    fixes:
      - text: >-
          {upstream_type} should plan that attribute as unknown whenever an update can change it: `SetNewComputed`
          or `customdiff.ComputedIf` in its `CustomizeDiff`, on Computed attributes only. Its dependants will then
          show more changes.
        code: |
          // output: the attribute that others refer to; input: the argument that it is derived from
          CustomizeDiff: customdiff.ComputedIf(output, func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
          	return d.HasChange(input)
          }),
        verified: {tool: Terraform 1.15.5, scenarios: [upstream_changed]}
    examples:
      match:
        - |
          Error: Provider produced inconsistent final plan
          When expanding the plan for example_thing.main to include new values learned so far during apply,
          provider "example" produced an invalid new value for .image: was cty.StringVal("build-7"), but now
          cty.StringVal("build-8").
        - |
          Error: Provider produced inconsistent final plan
          When expanding the plan for example_thing.main to include new values learned so far during apply,
          provider "example" produced an invalid new value for .ids: planned set element cty.StringVal("a")
          does not correlate with any element in actual.
      no_match:
        - |
          Error: Provider produced inconsistent final plan
          When expanding the plan for example_thing.main to include new values learned so far during apply,
          provider "example" produced an invalid new value for .image: was cty.StringVal("Build"), but now
          cty.StringVal("build").

  - id: upstream-change-passed-on
    priority: 510
    grouping: related
    when:
      provider: [null, random, local, terraform]
      reason: {none_of: [unstated]}
    high_when:
      upstream_updated: true
      difference: unrelated
      expected_shape: {none_of: [digest]}
    explanation: >-
      It planned that value as unchanged, then updated it. Terraform blames {provider}, but {resource_type} only
      passes on what it is given.
    workaround: >-
      Plan and apply again; that usually passes. To avoid it, refer to that resource's input rather than its result.
    fixes:
      - text: >-
          {upstream_type} should plan that attribute as unknown whenever an update can change it: `SetNewComputed`
          or `customdiff.ComputedIf` in its `CustomizeDiff`, on Computed attributes only. Its dependants will
          then show more changes.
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
