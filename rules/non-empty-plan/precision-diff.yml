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

fix_kinds: [normalize-response, keep-prior-value, model-type]
fixes:
  - sdk: sdkv2
    when:
      signature: non-empty-plan
    text: >-
      In Read, keep the prior number when it equals the response at the API's precision. A loose tolerance would
      hide an update that was ignored.
    code:
      number: |
        if float32(d.Get("{go_key}").(float64)) != float32(response.{go_field}) {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [number_precision]}
  - sdk: framework
    when:
      signature: non-empty-plan
    text: >-
      In Read, leave the model's number alone unless the response differs at the API's precision. A loose
      tolerance would hide an update that was ignored.
    code:
      number: |
        if float32(data.{go_field}.ValueFloat64()) != float32(response.{go_field}) {
        	data.{go_field} = types.Float64Value(response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [number_precision]}
  - when:
      signature: import-mismatch
    text: >-
      In the test's configuration, write {attribute} as the import reads it. `ImportStateVerify` compares
      exactly, even where the provider forgives the difference.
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
