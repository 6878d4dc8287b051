# yaml-language-server: $schema=../rule.schema.json
id: duplicate-set-element
signatures: [value-conversion]
cause: duplicate-set-element
priority: 500
confidence: high
owner: provider

when:
  reason: duplicate-element

headline: the provider builds a set with two equal elements
explanation: Either the API lists an element twice, or the provider drops what tells two elements apart.
state:
  - when:
      operation: {none_of: [read, update]}
      data_source: false
    text: If this was a create, the object may be tainted, or exist without being in state. Look for it in the service.

fixes:
  - sdk: framework
    kind: normalize-response
    text: If the API repeats an element, remove the repeats before building the set.
    code: |
      elements = slices.Compact(slices.Sorted(slices.Values(elements))) // for strings or numbers
    verified: {tool: Terraform 1.15.5, scenarios: [duplicate_set_element]}
  - sdk: framework
    kind: map-field
    text: If the elements differ at the API, store the member that tells them apart.
links:
  - title: Set types
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/set

examples:
  match:
    - |
      Error: Duplicate Set Element

      This attribute contains duplicate values of: tftypes.String<"a">
  no_match:
    - |
      Error: Value Conversion Error
