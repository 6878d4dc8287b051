# yaml-language-server: $schema=../rule.schema.json
id: sensitive-diff
signatures: [non-empty-plan]
cause: sensitive-mismatch
priority: 430
confidence: medium
owner: provider

when:
  sensitive: true
  difference: hidden

headline: '{attribute} is stored with another value, and Terraform hides how because it is sensitive'
explanation: Often the API masks or omits a secret, and the provider stores that answer.
other_cause:
  text: your value is not saved, or something beside it differs
  check: see whether the credential works, and repeat the plan with a dummy value.
avoid: Do not assume that it was saved, and do not post the value or a debug log.

fix_kinds: [keep-prior-value, map-field]
fixes:
  - text: >-
      Reproduce with a dummy value, and compare it with what Read stores in {attribute}. If the API masks or omits
      it, keep the prior value.
links:
  - title: Write-only arguments
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/write-only-arguments

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ token = (sensitive value)
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + token = (sensitive value)
          }
