# yaml-language-server: $schema=../rule.schema.json
id: unknown-into-go-type
signatures: [value-conversion]
cause: go-type-mismatch
priority: 600
confidence: high
owner: provider

when:
  reason: unknown-into-go-type

headline: the provider cannot handle {attribute} while its value is unknown
explanation: >-
  It reads the value into a plain Go type, which cannot hold "known after apply". Variables are unknown too,
  during validation.
workaround:
  - text: >-
      Write the value as a literal. If it is not set at all, set it; your value then replaces the service's default.
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_into_go_type]}

fix_kinds: [model-type, unknown-guard]
fixes:
  - sdk: framework
    text: >-
      Keep {attribute} in the framework's own type, such as `types.List` for a list, and convert it to plain Go only
      once it and its elements are known.
    code:
      list: |
        {go_field} types.List `tfsdk:"{go_key}"` // not a slice
      string: |
        {go_field} types.String `tfsdk:"{go_key}"` // not string or *string
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_into_go_type, unknown_into_string]}
links:
  - title: grafana/terraform-provider-grafana#1952
    url: https://github.com/grafana/terraform-provider-grafana/pull/1952
  - title: Accessing values
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/accessing-values

examples:
  match:
    - |
      Error: Value Conversion Error

      An unexpected error was encountered trying to build a value. This is always an error in the provider.
      Please report the following to the provider developer:

      Received unknown value, however the target type cannot handle unknown values.

      Path: rules
      Target Type: []provider.rule
  no_match:
    - |
      Error: Value Conversion Error

      An unexpected error was encountered trying to build a value. This is always an error in the provider.
      Please report the following to the provider developer:

      Received null value, however the target type cannot handle null values.

      Path: settings
      Target Type: provider.settings
