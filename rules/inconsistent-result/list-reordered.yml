# yaml-language-server: $schema=../rule.schema.json
id: list-reordered
signatures: [inconsistent-result]
cause: order-changed
priority: 800
confidence: medium
owner: provider
in_force: true

when:
  difference: order
high_when:
  proven: true

headline: '{attribute} came back in another order'
explanation: >-
  The planned values are there, at other positions. Their order is lost on the way to the API and back, but
  Terraform takes it for meaningful.
workaround:
  - text: If the order has no effect and the API's is stable, write the entries in that order.
    verified: {tool: Terraform 1.15.5, scenarios: [order_changed]}
avoid: 'Do not count on `sort()`: the API may order them differently.'

fix_kinds: [list-to-set, keep-prior-value, normalize-response]
fixes:
  - text: >-
      If order carries no meaning, arrange the response in the planned order before storing it. A set would
      break references by index. This is for strings or numbers; match objects by a key.
    code: |
      func keepOrder[T comparable](response, prior []T) {
      	slices.SortStableFunc(response, func(a, b T) int { return slices.Index(prior, a) - slices.Index(prior, b) })
      }
    verified: {tool: Terraform 1.15.5, scenarios: [order_changed]}
links:
  - title: cloudflare/terraform-provider-cloudflare#2094
    url: https://github.com/cloudflare/terraform-provider-cloudflare/pull/2094
  - title: TypeSet
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-types#typeset

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .zones[0]: was cty.StringVal("west"), but now cty.StringVal("east").

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .zones[1]: was cty.StringVal("east"), but now cty.StringVal("west").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .zones[0]: was cty.StringVal("west"), but now cty.StringVal("east").

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .zones[1]: was cty.StringVal("north"), but now cty.StringVal("south").
