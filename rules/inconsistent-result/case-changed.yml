# yaml-language-server: $schema=../rule.schema.json
id: case-changed
signatures: [inconsistent-result]
cause: case-normalized
priority: 700
confidence: high
owner: provider

when:
  difference: case

headline: the API stores {attribute} in its own letter case
explanation: The planned and returned values differ {difference}.
workaround: 'Write the value as the API returns it: the spelling after "but now".'

fixes:
  - sdk: sdkv2
    text: >-
      Add a `DiffSuppressFunc` to {attribute} that compares with `strings.EqualFold`, and keep the configured
      spelling in state when the response is equivalent.
  - sdk: framework
    text: >-
      Give {attribute} a custom type whose semantic equality ignores case, or add a validator that accepts
      only the stored spelling. Do not rewrite it in a plan modifier: a configured value must be planned as
      written.
links:
  - title: dnsimple/terraform-provider-dnsimple#237
    url: https://github.com/dnsimple/terraform-provider-dnsimple/issues/237
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .region: was cty.StringVal("North"), but now cty.StringVal("NORTH").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .region: was cty.StringVal("North"), but now cty.StringVal("South").
