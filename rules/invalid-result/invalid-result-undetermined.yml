# yaml-language-server: $schema=../rule.schema.json
id: invalid-result-undetermined
signatures: [invalid-result]
cause: undetermined
priority: 0
confidence: medium
owner: provider

headline: the provider returned something for {resource_type} that Terraform cannot accept
explanation:
  - when:
      phase: refresh
    text: What Read returned does not fit the schema.
  - The paste does not show what differed.
ask:
  - when:
      reason: unstated
    text: Please paste the lines under that error's headline, which name the resource and the attribute.
  - when:
      phase: apply
      operation: {none_of: [create, replace, update, delete]}
    text: Was it a create, an update or a destroy?
  - when:
      phase: {none_of: [apply]}
    text: Did it begin with a provider upgrade, and if so, from which version?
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
