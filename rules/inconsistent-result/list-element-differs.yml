# yaml-language-server: $schema=../rule.schema.json
id: list-element-differs
signatures: [inconsistent-result]
cause: order-changed
priority: 510
confidence: medium
owner: provider

when:
  - difference: unrelated
    path_end: index
  - difference: unrelated
    path_end: element-member
    attribute:
      matches: \.(name|id|key)$
    error_count: {at_least: 2}

headline: '{attribute} came back in another order'
explanation: >-
  One position holds another value. That usually means a reordered list, though the errors shown do not prove
  it.
workaround: >-
  If the service has the same entries, in a stable order that has no effect, write them in that order.
ask: Are there more errors about {attribute}?

fix_kinds: [list-to-set, keep-prior-value, normalize-response]
fixes:
  - text: >-
      If order carries no meaning, arrange the response in the planned order before storing it. A set also
      works, but breaks references by index.
links:
  - title: cloudflare/terraform-provider-cloudflare#2094
    url: https://github.com/cloudflare/terraform-provider-cloudflare/pull/2094

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .groups[1]: was cty.StringVal("ops"), but now cty.StringVal("dev").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .group: was cty.StringVal("ops"), but now cty.StringVal("dev").
