# yaml-language-server: $schema=../rule.schema.json
id: sensitivity-mark-changed
signatures: [non-empty-plan]
cause: sensitivity-mark-changed
priority: 940
confidence: high
owner: unknown

when:
  sensitivity_changed: true

headline: only the "sensitive" mark on {attribute} changes
explanation: >-
  Terraform says that the value itself is unchanged. State also records which values are sensitive, and an import
  leaves that out.
workaround:
  - when:
      forces_replacement: false
    text: Apply once to record the mark; if the line comes back, try a newer Terraform.
links:
  - title: SDKv2 schema behaviors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-behaviors

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            # Warning: this attribute value will be marked as sensitive and will not
            # display in UI output after applying this change. The value is unchanged.
            ~ value = (sensitive value)
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ value = (sensitive value)
          }
