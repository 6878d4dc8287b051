# yaml-language-server: $schema=../rule.schema.json
id: precision-diff
signatures: [non-empty-plan, import-mismatch]
cause: number-precision
priority: 660
confidence: medium
owner: provider

when:
  difference: precision
high_when:
  proven: true

headline: '{attribute} loses precision on its way through the API'
explanation: >-
  The two numbers differ {difference}. The API or its client keeps fewer digits than Terraform does.

fixes:
  - text: >-
      In Read, keep the prior number when it equals the response at the API's precision. A loose tolerance
      would hide an update that was ignored.
links:
  - title: elastic/terraform-provider-elasticstack#2400
    url: https://github.com/elastic/terraform-provider-elasticstack/issues/2400

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ ratio = 0.30000001192092896 -> 0.3
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ ratio = 0.5 -> 0.75
          }
