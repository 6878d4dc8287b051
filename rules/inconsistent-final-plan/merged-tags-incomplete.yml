# yaml-language-server: $schema=../rule.schema.json
id: merged-tags-incomplete
signatures: [inconsistent-final-plan]
cause: default-tags
priority: 850
confidence: high
owner: provider
grouping: attribute

when:
  attribute:
    matches: (^|\.)(tags_all|terraform_labels|effective_labels|effective_annotations|labels_all)$

headline: '{attribute} was planned without a tag that was not yet known'
explanation:
  - when:
      functions: timestamp
    text: >-
      The provider merges its default tags with the resource's, and leaves out any that are unknown at plan
      time, as `timestamp()` always is.
  - >-
    The provider merges its default tags with the resource's, and leaves out any that are unknown at plan time.
workaround:
  - text: >-
      Give every tag and label, including the defaults, a value that is known at plan time: a literal or a
      variable.
    verified: {tool: Terraform 1.15.5, scenarios: [default_tags_unknown]}

fix_kinds: [plan-logic]
fixes:
  - sdk: sdkv2
    text: In `CustomizeDiff`, call `SetNewComputed` on {attribute} unless every tag is known.
    code: |
      if !d.GetRawPlan().GetAttr("tags").IsWhollyKnown() { // or whichever argument is merged in
      	return d.SetNewComputed("{go_key}")
      }
    verified: {tool: Terraform 1.15.5, scenarios: [default_tags_unknown]}
  - sdk: framework
    text: In `ModifyPlan`, plan {attribute} as unknown unless every tag is known.
    code: |
      // tags: the planned value of the argument that is merged in
      if value, err := tags.ToTerraformValue(ctx); err == nil && !value.IsFullyKnown() {
      	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("{go_key}"), types.MapUnknown(types.StringType))...)
      	return
      }
    verified: {tool: Terraform 1.15.5, scenarios: [default_tags_unknown]}
links:
  - title: hashicorp/terraform-provider-aws#19583
    url: https://github.com/hashicorp/terraform-provider-aws/issues/19583
  - title: Customizing differences
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/customizing-differences

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .tags_all: new element "Built" has appeared.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .name: was cty.StringVal("a"), but now
      cty.StringVal("b").
