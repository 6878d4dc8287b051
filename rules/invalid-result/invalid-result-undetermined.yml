# yaml-language-server: $schema=../rule.schema.json
id: invalid-result-undetermined
signatures: [invalid-result]
cause: undetermined
priority: 0
confidence: medium
owner: provider

headline: the provider returned something for {resource_type} that Terraform cannot accept
explanation: The paste does not point to one attribute.
state: >-
  The write may have happened without being saved. Check the object and read a new plan before you apply again.
ask:
  - when:
      reason: unstated
    text: Please paste the lines under that error's headline, which name the resource and the attribute.
  - when:
      operation: {none_of: [create, replace, update, delete]}
    text: Was it a create, an update or a destroy?
links:
  - title: What Create may return
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/create#caveats

examples:
  match:
    - |
      Error: Provider returned invalid result object after apply
      After applying a Create plan, the provider returned a null object for example_thing.main.
  no_match:
    - |
      Error: Provider returned invalid result object after apply
      After the apply operation, the provider still indicated an unknown value for
      example_thing.main.endpoint. All values must be known after apply.
