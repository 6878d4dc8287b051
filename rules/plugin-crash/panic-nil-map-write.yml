# yaml-language-server: $schema=../rule.schema.json
id: panic-nil-map-write
signatures: [plugin-crash]
cause: nil-map-write
priority: 530
confidence: high
owner: provider

when:
  panic: nil-map-write

headline: '{function} crashed writing to a map that was never made'
explanation: This is a fault in the code, often on a path where an optional value is missing.
ask:
  - when:
      has_trace: false
    text: Please paste the first twenty lines after `panic:`.

fix_kinds: [nil-check]
fixes:
  - text: Make the map in {function} before writing to it.
    verified: {tool: Terraform 1.15.5, scenarios: [nil_map_write]}
links:
  - title: Telmate/terraform-provider-proxmox#1203
    url: https://github.com/Telmate/terraform-provider-proxmox/issues/1203

examples:
  match:
    - |
      panic: assignment to entry in nil map

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
  no_match:
    - |
      panic: runtime error: index out of range [0] with length 0

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
