# yaml-language-server: $schema=../rule.schema.json
id: number-precision-lost
signatures: [inconsistent-result]
cause: number-precision
priority: 660
confidence: medium
owner: provider
in_force: true

when:
  difference: precision
high_when:
  proven: true

headline: '{attribute} lost precision on its way through the API'
explanation: >-
  The two numbers differ {difference}. The API or its client keeps fewer digits than Terraform does.

fix_kinds: [normalize-response, keep-prior-value, model-type]
fixes:
  - sdk: sdkv2
    text: >-
      Keep the planned number when it equals the response at the API's precision. A loose tolerance would hide
      an update that was ignored.
    code:
      number: |
        if float32(d.Get("{go_key}").(float64)) != float32(response.{go_field}) {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [number_precision]}
  - sdk: framework
    text: >-
      Leave the model's number alone unless the response differs at the API's precision. A loose tolerance would
      hide an update that was ignored.
    code:
      number: |
        if float32(data.{go_field}.ValueFloat64()) != float32(response.{go_field}) {
        	data.{go_field} = types.Float64Value(response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [number_precision]}
links:
  - title: elastic/terraform-provider-elasticstack#2400
    url: https://github.com/elastic/terraform-provider-elasticstack/issues/2400

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .ratio: was cty.MustParseNumberVal("0.3"), but now cty.NumberFloatVal(0.30000001192092896).
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .ratio: was cty.NumberFloatVal(0.5), but now cty.NumberFloatVal(0.75).
