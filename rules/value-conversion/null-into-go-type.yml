# yaml-language-server: $schema=../rule.schema.json
id: null-into-go-type
signatures: [value-conversion]
cause: go-type-mismatch
priority: 550
confidence: high
owner: provider

when:
  reason: null-into-go-type

headline: the provider cannot handle {attribute} when it is null
explanation: >-
  It reads the value into a plain Go type, which cannot hold null. This often shows on import, where nearly
  everything starts as null.
workaround: >-
  Unless this is an import, try setting {attribute} explicitly. Your value then replaces the service's default.
workaround_in_use_when:
  configured: true
  taken_out: false

fix_kinds: [model-type, nil-check]
fixes:
  - sdk: framework
    text: Convert {attribute} into a pointer or a `types` value, or test `IsNull` before you convert it.
    code:
      object: |
        {go_field} *{go_field}Model `tfsdk:"{go_key}"` // a pointer can be nil
    verified: {tool: Terraform 1.15.5, scenarios: [null_into_go_type]}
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

      Received null value, however the target type cannot handle null values.

      Path: settings
      Target Type: provider.settings
  no_match:
    - |
      Error: Value Conversion Error

      An unexpected error was encountered trying to build a value. This is always an error in the provider.
      Please report the following to the provider developer:

      Received unknown value, however the target type cannot handle unknown values.

      Path: rules
      Target Type: []provider.rule
