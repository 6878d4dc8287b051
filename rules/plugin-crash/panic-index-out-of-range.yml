# yaml-language-server: $schema=../rule.schema.json
id: panic-index-out-of-range
signatures: [plugin-crash]
cause: index-out-of-range
priority: 520
confidence: high
owner: provider

when:
  panic: index-out-of-range

headline: '{function} crashed reading past the end of a list'
explanation: Usually the code takes the first element of something that is empty.
ask:
  - when:
      has_trace: false
    text: Please paste the first twenty lines after `panic:`.

fix_kinds: [nil-check]
fixes:
  - text: Check the length in {function} before indexing.
    verified: {tool: Terraform 1.15.5, scenarios: [index_out_of_range]}
links:
  - title: IBM-Cloud/terraform-provider-ibm#5349
    url: https://github.com/IBM-Cloud/terraform-provider-ibm/issues/5349

examples:
  match:
    - |
      panic: runtime error: index out of range [0] with length 0

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
  no_match:
    - |
      panic: interface conversion: interface {} is nil, not string

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
