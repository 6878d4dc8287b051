# yaml-language-server: $schema=../rule.schema.json
id: unknown-after-apply
signatures: [invalid-result]
cause: unknown-after-apply
priority: 500
confidence: high
owner: provider
in_force: true

when:
  reason: unknown-after-apply

headline:
  - when:
      phase: refresh
    text: Read left a value of {resource_type} unknown
  - the provider never filled in {attribute}
explanation:
  - when:
      phase: refresh
    text: A refresh must return known values only. Terraform does not say which one it is.
  - It was planned as "known after apply" and left that way. The write most likely succeeded.
workaround:
  - when:
      operation: update
    text: Run `terraform plan` to see whether anything is left to do.
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_after_update]}
  - when:
      phase: {none_of: [refresh]}
    text: Check the object. If it is right and the plan says "tainted", run `terraform untaint` on it.
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_after_apply]}

fix_kinds:
  - when: {unknown_only_on_update: true}
    kinds: [add-use-state-for-unknown, map-field]
  - when: {planned_by_code: true}
    kinds: [plan-logic]
  - kinds: [map-field, unknown-guard, add-use-state-for-unknown, remove-computed]
fixes:
  - when:
      phase: refresh
    text: In Read, store a typed null for each value that the API does not give, and never an unknown one.
  - sdk: framework
    when:
      phase: {none_of: [refresh]}
    text: >-
      In Create and Update, give {attribute} a value on every path, or a typed null when the API has none.
      Nested attributes count too.
    code:
      string: |
        if data.{go_field}.IsUnknown() {
        	data.{go_field} = types.StringNull()
        }
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_after_apply]}
links:
  - title: hashicorp/terraform-provider-awscc#1363
    url: https://github.com/hashicorp/terraform-provider-awscc/pull/1363
  - title: What Create may return
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/create#caveats

examples:
  match:
    - |
      Error: Provider returned invalid result object after apply
      After the apply operation, the provider still indicated an unknown value for
      example_thing.main.endpoint. All values must be known after apply.
    - |
      Error: Provider produced invalid object
      Provider "example" planned an invalid value for example_thing.main during refresh: The returned state
      contains unknown values.
  no_match:
    - |
      Error: Provider returned invalid result object after apply
      After applying a Create plan, the provider returned a null object for example_thing.main.
