# yaml-language-server: $schema=../rule.schema.json
id: object-differs-from-type
signatures: [value-conversion]
cause: go-type-mismatch
priority: 450
confidence: high
owner: provider

when:
  reason: object-differs

headline: the provider builds an object whose attributes differ from its type
explanation: One is missing, extra or of another type. Nothing is wrong with your configuration.
state:
  - when:
      operation: {none_of: [read, update]}
      data_source: false
    text: If this was a create, the object may be tainted, or exist without being in state. Look for it in the service.

fixes:
  - sdk: framework
    kind: typed-null
    text: >-
      Give `types.ObjectValue` exactly the attributes of its type, with a typed null for each that has no value. The
      error's last lines name the one that differs.
    code: |
      values[name] = types.StringNull() // the null of that attribute's type
    verified: {tool: Terraform 1.15.5, scenarios: [object_attribute_missing]}
  - sdk: framework
    kind: model-type
    text: If the schema has gained or lost that attribute, change the map of attribute types to match.
links:
  - title: Object types
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/object

examples:
  match:
    - |
      Error: Missing Object Attribute Value
    - |
      While creating a Object value, an extra attribute value was detected.
    - |
      Error: Invalid RuleValue Attribute Type
  no_match:
    - |
      Error: Value Conversion Error
