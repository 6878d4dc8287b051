# yaml-language-server: $schema=../rule.schema.json
id: panic-cty-null-or-unknown
signatures: [plugin-crash]
cause: cty-null-or-unknown
priority: 560
confidence: high
owner: provider

when:
  panic: cty-null-or-unknown

headline: '{function} read a value that is null or not yet known'
explanation: >-
  In the raw configuration, plan or state, an argument that is left out is null. One that comes from another resource
  is unknown until apply.
workaround:
  - text: >-
      If the resource leaves an optional argument out, or takes one from another resource, try a literal value there. It
      then replaces the default, or the other resource's value.
    verified: {tool: Terraform 1.15.5, scenarios: [cty_null]}
ask:
  - when:
      has_trace: false
    text: Please paste the first twenty lines after `panic:`.

fixes:
  - text: >-
      In {function}, check `IsNull` and `IsKnown` before reading or iterating over a `cty.Value`. The whole raw
      configuration is null during a refresh, an import or a destroy.
    code: |
      if value.IsNull() || !value.IsKnown() {
      	return nil
      }
    verified: {tool: Terraform 1.15.5, scenarios: [cty_null]}
links:
  - title: terraform-plugin-sdk, ResourceDiff.GetRawConfig
    url: https://pkg.go.dev/github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema#ResourceDiff.GetRawConfig

examples:
  match:
    - |
      panic: can't use ElementIterator on null value

      goroutine 41 [running]:
      github.com/hashicorp/go-cty/cty.Value.ElementIterator({0x0})
          cty/value_ops.go:1036 +0x1c
      example.com/terraform-provider-example/internal/provider.checkRules(0x0)
          internal/provider/thing.go:88 +0x1c
    - |
      panic: value is not known
  no_match:
    - |
      panic: runtime error: invalid memory address or nil pointer dereference
