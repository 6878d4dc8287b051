# yaml-language-server: $schema=../rule.schema.json
id: upstream-changed-json
signatures: [inconsistent-final-plan]
cause: json-normalized
priority: 680
confidence: medium
owner: another-resource

when:
  difference: json
high_when:
  proven: true

headline: '{upstream_type} respelled the value that {attribute} uses'
explanation: >-
  The two values differ {difference}. This resource has not been written yet, so it only passed the value
  on.
workaround: >-
  Plan and apply again. To avoid it, write the value at its source in the form after "but now".

fixes:
  - text: >-
      {upstream_type} should keep the configured spelling in Read when the API returns an equivalent one.
      Suppressing the diff on {attribute} comes too late.
links:
  - title: SAP/terraform-provider-btp#1230
    url: https://github.com/SAP/terraform-provider-btp/pull/1230
  - title: hashicorp/terraform#29472
    url: https://github.com/hashicorp/terraform/issues/29472

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .source: was cty.StringVal("{\"a\": 1}"), but
      now cty.StringVal("{\"a\":1}").
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .source: was cty.StringVal("a"), but now
      cty.StringVal("b").
