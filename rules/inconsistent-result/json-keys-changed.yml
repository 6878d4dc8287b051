# yaml-language-server: $schema=../rule.schema.json
id: json-keys-changed
signatures: [inconsistent-result]
cause: elements-changed
priority: 535
confidence: medium
owner: provider

when:
  detail: json-keys

headline:
  - when:
      entries: added
    text: the API adds keys or items to the JSON in {attribute}
  - when:
      entries: missing
    text: the API drops keys or items from the JSON in {attribute}
  - the API rewrites the JSON in {attribute}, adding some keys and dropping others
explanation: One document has parts that the other lacks. The rest agrees.
workaround:
  - text: >-
      Write the document with exactly the keys that came back, if you agree with them. For a key that you drop, the
      service's default then applies.
    verified: {tool: Terraform 1.15.5, scenarios: [json_keys_added]}

fix_kinds: [custom-type, normalize-response, keep-prior-value]
fixes:
  - text: >-
      First check that each key that differs is sent, and that the planned value is in force: a dropped `false` or `[]`,
      or an added item, can change what is allowed. Only then keep the planned document when the response differs only
      in the API's own keys. Comparing parsed JSON is not enough: that forgives only layout.
    code: |
      func sameDocument(planned, response map[string]any, serverKeys ...string) bool {
      	for _, key := range serverKeys {
      		delete(planned, key)
      		delete(response, key)
      	}
      	return reflect.DeepEqual(planned, response)
      }
    verified: {tool: Terraform 1.15.5, scenarios: [json_keys_added]}
links:
  - title: SAP/terraform-provider-btp#1230
    url: https://github.com/SAP/terraform-provider-btp/pull/1230
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .policy: was cty.StringVal("{\"a\":1}"), but now cty.StringVal("{\"a\":1,\"b\":2}").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .policy: was cty.StringVal("{\"a\": 1}"), but now cty.StringVal("{\"a\":1}").
