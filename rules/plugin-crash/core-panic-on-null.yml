# yaml-language-server: $schema=../rule.schema.json
id: core-panic-on-null
signatures: [plugin-crash]
cause: cty-null-or-unknown
priority: 570
confidence: high
owner: core

when:
  panic: cty-null-or-unknown
  blames_core: true

headline: Terraform itself crashed on a value that is null or not yet known
explanation: The stack trace runs through Terraform's own code, and never enters the provider.
workaround:
  - text: Try the newest release of Terraform or OpenTofu. If that crashes too, report it to their tracker.

links:
  - title: Terraform's issues
    url: https://github.com/hashicorp/terraform/issues

examples:
  match:
    - |
      panic: value is null

      goroutine 1 [running]:
      github.com/zclconf/go-cty/cty.Value.AsString({0x0})
          cty/value_ops.go:1390 +0x1c
      github.com/hashicorp/terraform/internal/command/format.Value(0x0)
          internal/command/format/value.go:88 +0x1c
  no_match:
    - |
      panic: value is null
