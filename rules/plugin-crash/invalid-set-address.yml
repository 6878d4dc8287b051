# yaml-language-server: $schema=../rule.schema.json
id: invalid-set-address
signatures: [plugin-crash]
cause: invalid-set-address
priority: 550
confidence: high
owner: provider

when:
  panic: invalid-set-address

headline:
  - when: {path_end: root}
    text: '{function} calls `d.Set` with a key that the schema lacks'
  - when: {path_end: key}
    text: '{function} sets a key inside {attribute} that the schema lacks'
  - '{function} sets {attribute}, which the schema lacks'
explanation: >-
  Often a resource and a data source share a flatten function, and only one of their schemas got the key. `d.Set`
  panics on it while `TF_ACC` is set, and otherwise returns an error.
state:
  - when:
      operation: {none_of: [read]}
      data_source: false
    text: >-
      If this was a create, the object may be tainted, or exist without being in state. Look for it in the service.

fixes:
  - sdk: sdkv2
    text: Add that key to every schema that this code fills, or stop setting it.
    verified: {tool: Terraform 1.15.5, scenarios: [invalid_set_address]}
links:
  - title: terraform-plugin-sdk, ResourceData.Set
    url: https://pkg.go.dev/github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema#ResourceData.Set

examples:
  match:
    - |
      panic: Invalid address to set: []string{"owner"}

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
    - |
      Error: setting rule: Invalid address to set: []string{"rule", "0", "owner"}
  no_match:
    - |
      panic: runtime error: invalid memory address or nil pointer dereference
