# yaml-language-server: $schema=../rule.schema.json
id: sensitive-input-changed
signatures: [inconsistent-final-plan]
cause: sensitive-mismatch
priority: 800
confidence: high
owner: unknown

when:
  reason: sensitive

headline: >-
  {attribute} changed during the apply, and Terraform hides how because it is sensitive
explanation: >-
  Often the value comes from another resource that changed it without planning to. Then {resource_type} is not at
  fault.
workaround: Plan and apply again; the second run usually passes.
avoid: Do not post the value or a debug log.
ask:
  - when:
      has_upstream: false
    text: Which resource does the value come from?

fix_kinds: [keep-prior-value, map-field]
fixes:
  - text: >-
      Find the resource that supplies the value, and plan its attribute as unknown whenever an update can
      change it.
links:
  - title: ClickHouse/terraform-provider-clickhouse#440
    url: https://github.com/ClickHouse/terraform-provider-clickhouse/pull/440
  - title: hashicorp/terraform#29472
    url: https://github.com/hashicorp/terraform/issues/29472

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .value: inconsistent values for sensitive
      attribute.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .value: was cty.StringVal("a"), but now
      cty.StringVal("b").
