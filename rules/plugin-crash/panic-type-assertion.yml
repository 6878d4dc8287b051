# yaml-language-server: $schema=../rule.schema.json
id: panic-type-assertion
signatures: [plugin-crash]
cause: type-assertion
priority: 510
confidence: high
owner: provider

when:
  panic: type-assertion

headline: '{function} crashed on a value of an unexpected type'
explanation: Often a nested block is empty, or the API has changed its response.
state:
  - when:
      - operation: read
      - data_source: true
    text: Nothing was changed by this read.
  - >-
    If it crashed during an apply, an object may exist without being in state. Check before you apply again.
workaround:
  - text: If the resource has an empty nested block, try removing it or setting one of its arguments.
    verified: {tool: Terraform 1.15.5, scenarios: [empty_block]}
ask:
  - when:
      has_trace: false
    text: Please paste the first twenty lines after `panic:`.

fixes:
  - text: Use the two-value form of the type assertion in {function}. An empty block arrives as nil.
    verified: {tool: Terraform 1.15.5, scenarios: [empty_block, type_assertion]}
links:
  - title: hashicorp/terraform-provider-aws#19780
    url: https://github.com/hashicorp/terraform-provider-aws/issues/19780

examples:
  match:
    - |
      panic: interface conversion: interface {} is nil, not string

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
  no_match:
    - |
      panic: runtime error: invalid memory address or nil pointer dereference

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
