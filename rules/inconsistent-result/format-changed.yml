# yaml-language-server: $schema=../rule.schema.json
id: format-changed
signatures: [inconsistent-result]
cause: format-normalized
priority: 670
confidence: medium
owner: provider
in_force: true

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
    text: The planned and returned values differ {difference}. Whether they mean the same depends on the service.
  - The planned and returned values differ {difference}.
other_cause:
  text: they are two different things, and yours is not in force
  check: look at the setting in the service.
workaround:
  - when:
      resource_type: kubernetes_manifest
    text: >-
      If it means the same, write the form after "but now", or list the field in `computed_fields`. The cluster's value
      then stays.
  - text: >-
      Write the form after "but now", once you have checked that it means the same. The object then keeps that one.
    verified: {tool: Terraform 1.15.5, scenarios: [format_normalized]}

fix_kinds:
  - when: {sdk: sdkv2}
    kinds: [diff-suppress, normalize-response]
  - kinds: [keep-prior-value, custom-type, normalize-response, reject-input]
fixes:
  - sdk: sdkv2
    text: >-
      Keep the configured value of {attribute} in state when the response parses to the same value. A
      `DiffSuppressFunc` is not enough: it does not act on the result of an apply.
    code:
      string: |
        // canonical: parse the value, and print it again
        if canonical(d.Get("{go_key}").(string)) != canonical(response.{go_field}) {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [format_normalized]}
  - sdk: framework
    text: >-
      Keep the planned or prior value of {attribute} when the response parses to the same value. Do not
      rewrite it in a plan modifier: a configured value must be planned as written.
    code:
      string: |
        // canonical: parse the value, and print it again
        if canonical(data.{go_field}.ValueString()) != canonical(response.{go_field}) {
        	data.{go_field} = types.StringValue(response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [format_normalized]}
links:
  - title: databricks/terraform-provider-databricks#3618
    url: https://github.com/databricks/terraform-provider-databricks/issues/3618
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .window: was cty.StringVal("90s"), but now cty.StringVal("1m30s").
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .target: was cty.StringVal("www.example.com."), but now cty.StringVal("www.example.com").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .window: was cty.StringVal("90s"), but now cty.StringVal("2m").
