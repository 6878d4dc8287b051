# yaml-language-server: $schema=../rule.schema.json
id: model-differs-from-schema
signatures: [value-conversion]
cause: go-type-mismatch
priority: 0
confidence: medium
owner: provider
high_when:
  reason: type-mismatch

headline:
  - when:
      reason: unstated
    text: the provider could not convert a value into its Go model
  - the provider's Go model does not fit its schema
explanation:
  - when:
      reason: unstated
    text: Usually the model differs from the schema, or a custom type cannot handle an empty or null value.
  - The framework could not convert between the two. Nothing is wrong with your configuration.
ask:
  - when:
      prose_only: true
    text: Please paste the lines under that error's headline, down to any "Path" and "Target Type".
  - when:
      reason: unstated
      has_configuration: false
    text: Please paste this resource's configuration, with secrets masked.

fix_kinds:
  - when: {names_go_type: false, path_end: {none_of: [root]}}
    kinds: [typed-null]
  - kinds: [model-type, typed-null]
fixes:
  - sdk: framework
    text: >-
      Make the `tfsdk` tags and types of the model match the schema. "MISSING TYPE" means a zero-valued
      collection or object: build it with `types.ListNull` or the like.
    code:
      list: |
        data.{go_field} = types.ListNull(elementType) // not types.List{}
    verified: {tool: Terraform 1.15.5, scenarios: [untyped_null]}
links:
  - title: Accessing values
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/accessing-values

examples:
  match:
    - |
      Error: Value Conversion Error

      An unexpected error was encountered trying to build a value. This is always an error in the provider.
      Please report the following to the provider developer:

      Struct defines fields not found in object: note
  no_match:
    - |
      Error: Value Conversion Error

      An unexpected error was encountered trying to build a value. This is always an error in the provider.
      Please report the following to the provider developer:

      Received unknown value, however the target type cannot handle unknown values.

      Path: rules
      Target Type: []provider.rule
