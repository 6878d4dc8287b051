# yaml-language-server: $schema=../rule.schema.json
id: upstream-changed-format
signatures: [inconsistent-final-plan]
cause: format-normalized
priority: 670
confidence: medium
owner: another-resource

when:
  difference: format
high_when:
  proven: true

headline: '{upstream_type} respelled the value that {attribute} uses'
explanation: >-
  The two values differ {difference}. This resource has not been written yet, so it only passed the value
  on.
workaround:
  - text: Plan and apply again. To avoid it, write the value at its source in the form after "but now".
    verified: {tool: Terraform 1.15.5, scenarios: [upstream_respelled]}

fixes:
  - text: >-
      {upstream_type} should keep the configured spelling in Read when the API returns an equivalent one.
      Suppressing the diff on {attribute} comes too late.
    code: |
      if canonical(d.Get(key).(string)) != canonical(returned) {
      	return d.Set(key, returned)
      }
    verified: {tool: Terraform 1.15.5, scenarios: [upstream_respelled]}
links:
  - title: databricks/terraform-provider-databricks#3618
    url: https://github.com/databricks/terraform-provider-databricks/issues/3618
  - title: hashicorp/terraform#29472
    url: https://github.com/hashicorp/terraform/issues/29472

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .source: was cty.StringVal("s3://logs"), but
      now cty.StringVal("s3://logs/").
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .source: was cty.StringVal("a"), but now
      cty.StringVal("b").
