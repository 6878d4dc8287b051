# yaml-language-server: $schema=../rule.schema.json
id: dynamic-type-changed
signatures: [inconsistent-result]
cause: dynamic-type-changed
priority: 870
confidence: medium
owner: provider

when:
  reason: wrong-type
high_when:
  resource_type: kubernetes_manifest

headline: the server changed the shape of {attribute}
explanation: >-
  Its type is inferred from the value, so a field that the server adds or drops makes it another type.
workaround:
  - text: >-
      Compare the live object with your configuration, and declare the added field if you want it. Terraform then
      enforces its value.
    verified: {tool: Terraform 1.15.5, scenarios: [dynamic_type_changed]}

fix_kinds: [keep-prior-value, custom-type]
fixes:
  - text: >-
      Convert the response to the planned type before storing it, or plan the open-ended part as unknown.
links:
  - title: hashicorp/terraform-provider-kubernetes-alpha#230
    url: https://github.com/hashicorp/terraform-provider-kubernetes-alpha/issues/230

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to kubernetes_manifest.main, provider "kubernetes" produced an unexpected new
      value: .object: wrong final value type: attribute "spec": attribute "paused" is required.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to kubernetes_manifest.main, provider "kubernetes" produced an unexpected new
      value: .object.spec.paused: was null, but now cty.True.
