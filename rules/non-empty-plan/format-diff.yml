# yaml-language-server: $schema=../rule.schema.json
id: format-diff
signatures: [non-empty-plan, import-mismatch]
cause: format-normalized
priority: 670
confidence: medium
owner: provider

when:
  difference: format
high_when:
  proven: true

headline:
  - when:
      proven: false
    text: '{attribute} may only have come back in another form'
  - '{attribute} comes back in another form'
explanation:
  - when:
      proven: false
    text: The stored and configured values differ {difference}. Whether they mean the same depends on the service.
  - The stored and configured values differ {difference}. Applying again will not remove this diff.
other_cause:
  - when:
      signature: non-empty-plan
    text: they are two different things, and yours is not in force
    check: look at the setting in the service.
workaround:
  - when:
      drifted: true
    text: Write the value as it is on the right of the arrow, if it means the same. The object then keeps that one.
  - when:
      signature: non-empty-plan
    text: >-
      Write the value on the left of the diff, if it is valid input and means the same.
      The object then keeps that one.
    verified: {tool: Terraform 1.15.5, scenarios: [format_normalized]}

fix_kinds:
  - when: {sdk: framework}
    kinds: [keep-prior-value, custom-type]
  - kinds: [diff-suppress, normalize-response, keep-prior-value]
fixes:
  - sdk: sdkv2
    kind: diff-suppress
    when:
      suppresses_diff: {none_of: [true]}
      signature: non-empty-plan
    text: Add a `DiffSuppressFunc` to {attribute} that compares the parsed values, with `DiffSuppressOnRefresh`.
    code:
      string: |
        DiffSuppressOnRefresh: true,
        DiffSuppressFunc: func(_, old, new string, _ *schema.ResourceData) bool {
        	return old != "" && new != "" && canonical(old) == canonical(new) // canonical: parse the value, and print it again
        },
    verified: {tool: Terraform 1.15.5, scenarios: [format_normalized]}
  - sdk: framework
    when:
      signature: non-empty-plan
    text: >-
      In Read, keep the prior value of {attribute} when the response parses to the same value. Do not rewrite it in a
      plan modifier.
    code:
      string: |
        // canonical: parse the value, and print it again
        if canonical(data.{go_field}.ValueString()) != canonical(response.{go_field}) {
        	data.{go_field} = types.StringValue(response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [format_normalized]}
  - when:
      signature: import-mismatch
    text: >-
      In the test's configuration, write {attribute} as the import reads it. `ImportStateVerify` compares
      exactly, even where the provider forgives the difference.
  - when:
      signature: non-empty-plan
      suppresses_diff: true
    text: >-
      The `DiffSuppressFunc` of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
links:
  - title: databricks/terraform-provider-databricks#3618
    url: https://github.com/databricks/terraform-provider-databricks/issues/3618
  - title: SDKv2 schema behaviors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-behaviors
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ window = "5m0s" -> "5m"
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ window = "5m0s" -> "6m"
          }
