# yaml-language-server: $schema=../rule.schema.json
id: unknown-after-apply
signatures: [invalid-result]
cause: unknown-after-apply
priority: 500
confidence: high
owner: provider

when:
  reason: unknown-after-apply

headline: the provider never filled in {attribute}
explanation: >-
  It was planned as "known after apply" and left that way. The write most likely succeeded.
state:
  - when:
      operation: update
    text: The value is saved as null, and nothing is tainted.
  - when:
      operation: [create, replace]
    text: >-
      The value is saved as null, and the object is tainted: another apply would destroy it.
  - >-
    The value is saved as null. If this was a create, the object is tainted, and another apply would destroy
    it.
workaround:
  - when:
      operation: update
    text: Run `terraform plan` to see whether anything is left to do.
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_after_update]}
  - text: Check the object. If it is right and the plan says "tainted", run `terraform untaint` on it.
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_after_apply]}

fixes:
  - sdk: framework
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
  no_match:
    - |
      Error: Provider returned invalid result object after apply
      After applying a Create plan, the provider returned a null object for example_thing.main.
