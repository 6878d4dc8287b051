# yaml-language-server: $schema=../rule.schema.json
# Another resource returned the same value in another spelling. One rule for each kind of spelling.
common:
  fix_kinds: [keep-prior-value, custom-type]
  signatures: [inconsistent-final-plan]
  confidence: medium
  owner: another-resource
  high_when:
    proven: true

  headline: '{upstream_type} returned the value that {attribute} uses in another form'
  explanation: >-
    The two values differ {difference}. This resource has not been written yet, so it only passed the value
    on.
  workaround: >-
    Plan and apply again. To avoid it, write the value at its source in the form after "but now", if it means the same.
    That one is then in force.

  fixes:
    - text: >-
        {upstream_type} should keep the configured spelling in Read when the API returns an equivalent one.
        Suppressing the diff on {attribute} comes too late.

rules:
  - id: upstream-changed-case
    cause: case-normalized
    priority: 700
    when:
      difference: case
    links:
      - title: dnsimple/terraform-provider-dnsimple#237
        url: https://github.com/dnsimple/terraform-provider-dnsimple/issues/237
      - title: hashicorp/terraform#29472
        url: https://github.com/hashicorp/terraform/issues/29472
    examples:
      match:
        - |
          Error: Provider produced inconsistent final plan
          When expanding the plan for example_thing.main to include new values learned so far during apply,
          provider "example" produced an invalid new value for .source: was cty.StringVal("/Groups/a"), but
          now cty.StringVal("/groups/a").
      no_match:
        - |
          Error: Provider produced inconsistent final plan
          When expanding the plan for example_thing.main to include new values learned so far during apply,
          provider "example" produced an invalid new value for .source: was cty.StringVal("a"), but now
          cty.StringVal("b").

  - id: upstream-changed-whitespace
    cause: whitespace-normalized
    priority: 690
    when:
      difference: whitespace
    links:
      - title: PostHog/terraform-provider-posthog#103
        url: https://github.com/PostHog/terraform-provider-posthog/pull/103
      - title: hashicorp/terraform#29472
        url: https://github.com/hashicorp/terraform/issues/29472
    examples:
      match:
        - |
          Error: Provider produced inconsistent final plan
          When expanding the plan for example_thing.main to include new values learned so far during apply,
          provider "example" produced an invalid new value for .source: was cty.StringVal("key\n"), but now
          cty.StringVal("key").
      no_match:
        - |
          Error: Provider produced inconsistent final plan
          When expanding the plan for example_thing.main to include new values learned so far during apply,
          provider "example" produced an invalid new value for .source: was cty.StringVal("a"), but now
          cty.StringVal("b").

  - id: upstream-changed-json
    cause: json-normalized
    priority: 680
    when:
      difference: json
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

  - id: upstream-changed-format
    cause: format-normalized
    priority: 670
    when:
      difference: format
    workaround:
      - text: >-
          Plan and apply again. To avoid it, write the value at its source in the form after "but now", if it means the
          same. That one is then in force.
        verified: {tool: Terraform 1.15.5, scenarios: [upstream_respelled]}
    fixes:
      - text: >-
          {upstream_type} should keep the configured spelling in Read when the API returns an equivalent one.
          Suppressing the diff on {attribute} comes too late.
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
