# yaml-language-server: $schema=../rule.schema.json
id: panic-nil-dereference
signatures: [plugin-crash]
cause: nil-dereference
priority: 500
confidence: high
owner: provider

when:
  panic: nil-dereference

headline: '{function} crashed on a nil pointer'
explanation: The code uses a value without checking that it is there.
ask:
  - when:
      has_trace: false
    text: Please paste the first twenty lines after `panic:`.

fix_kinds: [nil-check]
fixes:
  - text: >-
      Check the pointer before {function} uses it, or allocate it if the code means to fill it. A response can
      leave any field out, and a configuration any optional block.
    verified: {tool: Terraform 1.15.5, scenarios: [nil_dereference]}
links:
  - title: grafana/terraform-provider-grafana#1900
    url: https://github.com/grafana/terraform-provider-grafana/issues/1900

examples:
  match:
    - |
      panic: runtime error: invalid memory address or nil pointer dereference

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
  no_match:
    - |
      panic: assignment to entry in nil map

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
