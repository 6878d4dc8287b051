# yaml-language-server: $schema=../rule.schema.json
id: wrong-response-field
signatures: [inconsistent-result, non-empty-plan, import-mismatch]
cause: read-into-wrong-attribute
priority: 890
confidence: high
owner: provider

when:
  read_from_sibling: true
  difference: [unrelated, presence, null-vs-empty, elements, moved]

headline: the provider stores {attribute} from the field that belongs to {sibling}
explanation: >-
  The source sends the two in different fields, but reads both back from the same one. So state is wrong, whatever the
  service holds.
avoid: Do not copy the returned value or ignore the change just to get past this. It is the other attribute's value.

fixes:
  - kind: map-field
    text: Store {attribute} from the field in which it is sent.
links:
  - title: What Read should store
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/read#recommendations

examples:
  match:
    - |
      Step 1/1 error: After applying this test step, the refresh plan was not empty.
        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ max_size = 1 -> 5
          }

      ```go
      package provider

      var _ = register("example_thing", &schema.Resource{Create: create, Read: read, Schema: sizes})
      var sizes = map[string]*schema.Schema{
      	"min_size": {Type: schema.TypeInt, Required: true},
      	"max_size": {Type: schema.TypeInt, Required: true},
      }

      func create(d *schema.ResourceData, meta any) error {
      	return meta.(*api.Client).Put(api.Thing{Min: d.Get("min_size").(int), Max: d.Get("max_size").(int)})
      }

      func read(d *schema.ResourceData, meta any) error {
      	thing := meta.(*api.Client).Get(d.Id())
      	d.Set("min_size", thing.Min)
      	return d.Set("max_size", thing.Min)
      }
      ```
  no_match:
    - |
      Step 1/1 error: After applying this test step, the refresh plan was not empty.
        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ max_size = 1 -> 5
          }
