# yaml-language-server: $schema=../rule.schema.json
id: set-refuses-value
signatures: [value-conversion, plugin-crash]
cause: go-type-mismatch
priority: 425
confidence: high
owner: provider

when:
  - reason: refused-value
  - panic: refused-value

headline:
  - when: {path_end: root}
    text: the provider gives `d.Set` a Go value that does not fit the schema
  - the provider stores {attribute} as a Go value that does not fit the schema
explanation: SDKv2 cannot convert it. Nothing is wrong with your configuration.
state:
  - when:
      operation: {none_of: [read, update]}
      data_source: false
    text: If this was a create, the object may be tainted, or exist without being in state. Look for it in the service.

fixes:
  - sdk: sdkv2
    kind: map-field
    text: >-
      Flatten the value before `d.Set`: a string, number or bool for a plain attribute, a slice for a list or set, and
      a slice of maps for a block, even a single one.
    verified: {tool: Terraform 1.15.5, scenarios: [set_wrong_type]}
links:
  - title: terraform-plugin-sdk, ResourceData.Set
    url: https://pkg.go.dev/github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema#ResourceData.Set

examples:
  match:
    - |
      Error: setting size: size: '' expected type 'int', got unconvertible type 'string', value: 'large'
    - |
      panic: rule: '': source data must be an array or slice, got map

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
  no_match:
    - |
      Error: setting rule: Invalid address to set: []string{"rule", "0", "owner"}
