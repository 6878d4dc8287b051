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

headline: the API rewrites {attribute} into its own form
explanation: The stored and configured values differ {difference}. Applying cannot settle that.
workaround:
  - when:
      signature: non-empty-plan
    text: >-
      Write the value as it is on the left of the diff, once you have checked that it is valid input and means
      the same.

fixes:
  - sdk: sdkv2
    text: >-
      Add a `DiffSuppressFunc` to {attribute} that compares the parsed values, with `DiffSuppressOnRefresh`.
  - sdk: framework
    text: >-
      Give {attribute} a custom type whose semantic equality compares the parsed values. Do not rewrite it
      in a plan modifier.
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
