# The providers in testdata/ have bugs for the patches' trials. These edits take out the ones that a check can prove.
sound:
  framework:
    'data.(Description|Zone) = .*': 'if thing.\1 != "" || !data.\1.IsNull() {\n\g<0>\n}'
    'data.Locked = .*': 'if thing.Locked || !data.Locked.IsNull() {\n\g<0>\n}'
    'settings.Mode = .*': 'if thing.Settings.Mode != "" || !settings.Mode.IsNull() {\n\g<0>\n}'
    'data.Aliases = .*': 'if len(thing.Aliases) > 0 || !data.Aliases.IsNull() {\n\g<0>\n}'
    'else (\{\s+data.Tags)': 'else if len(data.Tags.Elements()) > 0 \1'
  constructor:
    '("description": .*\s+)Optional': '\1Required'
    'var aliases \[\]string': 'if req.ConfigValue.IsUnknown() {\nreturn\n}\nvar aliases []types.String'
  sdkv2:
    'block := ': 'block, _ := '

trials:
  null-never-kept:
    create: &null_never_kept
      provider: framework
      flaw: {'if thing.Description .*\n(.*)\n\}': '\1'}
      attribute: description
      error: &was_null "Provider produced inconsistent result after apply: was null, but now …"
      before: [&no_description {edit: {description = "Reports": ""}}]
      patched: true
    update:
      <<: *null_never_kept
      twin: &description_not_read {'if thing.Description .*\n.*\n\}': ""}
      flaw:
        ? &end_of_update '(?s)\) Update\(.*?flattenThing.*?\n'
        : &store_description '\g<0>data.Description = types.StringValue(thing.Description)\n'
      before: [*no_description, apply, &recolor {edit: {'"red"': '"green"'}}]
    read:
      <<: *null_never_kept
      twin: *description_not_read
      flaw:
        ? &end_of_read '(?s)\) Read\(.*?flattenThing.*?\n'
        : *store_description
      error: Each plan changes it to null
      seen_in: plan
      shows: '- description = "" -> null'

  empty-never-kept:
    create: &empty_never_kept
      provider: framework
      flaw: {'else if len\(data.Tags.Elements\(\)\) > 0': else}
      attribute: tags
      error: "Provider produced inconsistent result after apply: … but now null"
      before: [edit: {'["blue"]': "[]"}]
      patched: true
    read:
      <<: *empty_never_kept
      twin:
        '(?s)if len\(thing.Tags.*?\n\n': ""
        *end_of_read : |
          \g<0>if len(thing.Tags) > 0 {
          data.Tags, _ = types.ListValueFrom(ctx, types.StringType, thing.Tags)
          } else if len(data.Tags.Elements()) > 0 {
          data.Tags = types.ListNull(types.StringType)
          }
      error: Each plan adds the empty value again
      seen_in: plan
      shows: + tags = []
    default:
      <<: *empty_never_kept
      twin:
        '.*/schema/planmodifier"': '\g<0>\n"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"'
        '"description": .*': '\g<0>\nComputed: true,\nDefault: stringdefault.StaticString(""),'
        'if thing.Description .*\n(.*)\n\}': '\1'
      flaw:
        'data.Description = .*': 'if thing.Description != "" {\n\g<0>\n} else {\ndata.Description = types.StringNull()\n}'
      attribute: description
      before: [*no_description]

  plain-go-type:
    unknown_in_create:
      provider: framework
      flaw: {'(Endpoint +)types.String ': '\1string ', 'types.StringValue\((\*thing.Endpoint)\)': '\1'}
      attribute: endpoint
      error: &received_unknown "Value Conversion Error: Received unknown value"
    null_in_create:
      provider: framework
      flaw:
        '(Description +)types.String ': '\1string '
        'data.Description.ValueString\(\)': data.Description
        'if thing.Description .*\n.*\n\}': data.Description = thing.Description
      attribute: description
      error: "Value Conversion Error: Received null value"
      before: [*no_description]
    validation:
      provider: constructor
      flaw: {'if req.ConfigValue.IsUnknown.*\nreturn\n\}\n': ""}
      attribute: aliases
      error: *received_unknown
      before: [edit: {'["www"]': 'split(",", terraform_data.names.output)'}]
    elements:
      provider: constructor
      flaw: {'\[\]types.String': '[]string'}
      attribute: aliases
      error: *received_unknown
      before: [edit: {'["www"]': "[terraform_data.names.output]"}]

  known-from-unknown:
    copied: &known_from_unknown
      provider: framework
      twin:
        '\Z': &modify_plan |
          func (r *thingResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
          if req.Plan.Raw.IsNull() {
          return
          }
          var data thingModel
          resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
          if data.Name.IsUnknown() {
          return
          }
          data.ID = types.StringValue(data.Name.ValueString())
          resp.Diagnostics.Append(resp.Plan.Set(ctx, &data)...)
          }
      flaw: {'if data.Name.IsUnknown.*\nreturn\n\}\n': ""}
      attribute: id
      error: Provider produced inconsistent final plan
      diagnosed_as: unknown-planned-as-empty
      before:
        - write: {name.tf: 'resource "terraform_data" "name" { input = "main" }'}
        - edit: {name = "main": name = terraform_data.name.output}
    concatenated:
      <<: *known_from_unknown
      twin:
        '\Z': *modify_plan
        'data.ID = (.*ValueString\(\))': 'data.Endpoint = \1 + ".example.org"'
      attribute: endpoint
      diagnosed_as: upstream-changed

  model-differs:
    no_field:
      provider: framework
      flaw: {'"endpoint": ': '"note": schema.StringAttribute{Optional: true},\n\g<0>'}
      attribute: note
      error: "Value Conversion Error: Object defines fields not found in struct"
    no_attribute: &no_attribute
      provider: framework
      flaw: {'type thingModel .*': '\g<0>\nNote types.String `tfsdk:"note"`'}
      attribute: note
      error: "Value Conversion Error: Struct defines fields not found in object"
    nested:
      <<: *no_attribute
      flaw: {'type settingsModel .*': '\g<0>\nNote types.String `tfsdk:"note"`'}
      attribute: settings.note
    custom_type:
      provider: framework
      twin:
        'import \(': '\g<0>\n"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"'
        '"endpoint": ': '"note": schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}},\n\g<0>'
        'type thingModel .*': '\g<0>\nNote jsontypes.Normalized `tfsdk:"note"`'
      flaw: {Note jsontypes.Normalized: Note types.String}
      attribute: note
      error: Value Conversion Error
      shows: only jsontypes.Normalized is supported

  untyped-null:
    create: &untyped_null
      provider: constructor
      flaw: {'.*aliases, _ := .*\n': "", 'Aliases: +aliases,': ""}
      attribute: aliases
      error: "Value Conversion Error: Received framework type from provider logic"
    read:
      <<: *untyped_null
      flaw: {'state = newThingModel.*': 'state = thingModel{Name: types.StringValue(thing.Name)}'}
      before: [apply]
    update:
      <<: *untyped_null
      flaw: {'(?s)(\) Update\(.*?)newThingModel[^\n]*': '\1thingModel{Name: types.StringValue(thing.Name)}'}
      before: [apply, *recolor]
    object: &untyped_object
      <<: *untyped_null
      provider: framework
      flaw: {'(?s)\) Create\(.*?flattenThing.*?\n': '\g<0>var fresh thingModel\ndata.Settings = fresh.Settings\n'}
      attribute: settings
    list_literal:
      <<: *untyped_null
      flaw: {'.*aliases, _ := .*': "aliases := types.List{}"}
    object_literal:
      <<: *untyped_object
      flaw: {'(?s)\) Create\(.*?flattenThing.*?\n': '\g<0>data.Settings = types.Object{}\n'}
      shows: "from provider logic: types.ObjectType[]"
    converted:
      <<: *untyped_null
      provider: framework
      twin:
        'type settingsModel .*': '\g<0>\nPorts types.List `tfsdk:"ports"`'
        '"mode": ': '"ports": schema.ListAttribute{Optional: true, ElementType: types.StringType},\n\g<0>'
      flaw:
        '\t\tdata.Settings = object': |-
          _, d := types.ObjectValueFrom(ctx, data.Settings.AttributeTypes(ctx), settingsModel{Mode: settings.Mode})
          diags.Append(d...)
          \g<0>
      attribute: settings.ports

  undeclared-key:
    set:
      provider: sdkv2
      flaw: {'d.Set\("zone".*': '\g<0>\nd.Set("owner", thing.Owner)'}
      attribute: owner
      error: Invalid address to set
      seen_in: test
    get:
      provider: sdkv2
      flaw: {'d.Get\("color"\)': 'd.Get("colour")'}
      attribute: colour
      error: "panic: interface conversion: interface {} is nil"

  wrong-assertion:
    list_as_set:
      provider: sdkv2
      flaw: {'(d.Get\("settings"\)).\(\[\]interface\{\}\)': '\1.(*schema.Set).List()'}
      attribute: settings
      error: "panic: interface conversion"

  left-unknown:
    create: &left_unknown
      provider: framework
      flaw: {'data.Endpoint = .*': ""}
      attribute: endpoint
      error: "Provider returned invalid result object after apply: the provider still indicated an unknown value"
    update:
      <<: *left_unknown
      flaw:
        'data.Endpoint = .*': ""
        '(?s)\) Create\(.*?flattenThing.*?\n': '\g<0>data.Endpoint = types.StringValue(*thing.Endpoint)\n'
      before: [apply, *recolor]
      patched: true

  update-never-sends:
    answer_stored: &never_sends
      provider: constructor
      flaw: {'(?s)(\) Update\(.*?)\t+Owner: [^\n]*\n': '\1'}
      attribute: owner
      error: Provider produced inconsistent result after apply
      before: [apply, edit: {'"data"': '"web"'}]
      diagnosed_as: value-not-returned  # the API replaces the whole object, and so loses the value
      patched: true
    plan_stored:
      <<: *never_sends
      twin: {'(?s)(\) Update\(.*?)result := [^\n]*': '\1result := plan\nresult.Endpoint = types.StringValue(*thing.Endpoint)'}
      error: &shown_again Each plan shows the change again
      seen_in: plan
      shows: + owner = "web"
    old_value_kept:
      <<: *never_sends
      twin:
        '(?s)(\) Update\(.*?)thing, err := .*?\}\)': |-
          \1request, _ := r.client.GetThing(plan.Name.ValueString())
          request.Tier = plan.Tier.ValueStringPointer()
          request.Description = plan.Description.ValueString()
          request.Color = plan.Color.ValueString()
          request.Owner = plan.Owner.ValueStringPointer()
          request.Region = plan.Region.ValueStringPointer()
          request.Aliases = expandAliases(plan.Aliases)
          thing, err := r.client.PutThing(request)
      flaw: {'request.Owner = .*\n': ""}
      diagnosed_as: null
      patched: false
    never_sent:
      <<: *never_sends
      flaw: {'Owner: +plan.*\n': ""}
      patched: false
      before: [edit: {'"data"': "null"}, apply, edit: {"null": '"web"'}]
    sdkv2:
      provider: sdkv2
      twin:
        ', Color: d.Get\("color"\).\(string\)': ""
        '(?m)^(.*)PutThing\(expandThing\(d\)\)': 'request := expandThing(d)\nrequest.Color = d.Get("color").(string)\n\1PutThing(request)'
      flaw: {'(?s)(func resourceThingUpdate.*?)request.Color [^\n]*\n': '\1'}
      attribute: color
      error: *shown_again
      before: [apply, *recolor]
      seen_in: plan
      shows: + color = "green"
      diagnosed_as: value-not-returned
      patched: true

  quoted-string-sent:
    create:
      provider: framework
      flaw: {'data.Color.ValueString': data.Color.String}
      attribute: color
      error: The API refuses the value, or it comes back in quotes
      shows: '.color: was cty.StringVal("red"), but now cty.StringVal("\"red\"")'

  unknown-forces-replacement:
    no_state_modifier: &forces_replacement
      provider: framework
      twin:
        '"zone": .*': |-
          \g<0>
          Computed: true,
          PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace()},
      flaw: {'stringplanmodifier.UseStateForUnknown\(\), ': ""}
      attribute: zone
      error: "zone = … -> (known after apply) # forces replacement"
      before: [edit: {zone = "west": ""}, apply, *recolor]
      seen_in: first plan
      patched: true
    state_modifier_last:  # Terraform drops a replacement for a value that ends up unchanged, so the order is no flaw
      <<: *forces_replacement
      twin:
        '"zone": .*': |-
          \g<0>
          Computed: true,
          PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace(), stringplanmodifier.UseStateForUnknown()},
      flaw: {', stringplanmodifier.UseStateForUnknown\(\)': ""}

  state-in-new-element:
    object: &new_element
      provider: framework
      twin:
        '"mode": ': |-
          "id": schema.StringAttribute{
          Computed: true,
          PlanModifiers: []planmodifier.String{stringplanmodifier.UseNonNullStateForUnknown()},
          },
          \g<0>
        'type settingsModel .*': '\g<0>\nID types.String `tfsdk:"id"`'
        'if thing.Settings != nil': if !data.Settings.IsNull()
        'object, objectDiags := ': 'settings.ID = types.StringValue(thing.ID)\n\g<0>'
      flaw: {UseNonNullState: UseState}
      attribute: settings.id
      error: *was_null
      diagnosed_as: server-default  # the output is the same
      before: [edit: {settings =: "# settings ="}, apply, edit: {"# settings =": settings =}]
      patched: true
    list:
      <<: *new_element
      twin:
        '"endpoint": ': |-
          "links": schema.ListNestedAttribute{
          Required: true,
          NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
          "alias": schema.StringAttribute{Required: true},
          "id": schema.StringAttribute{
          Computed: true,
          PlanModifiers: []planmodifier.String{stringplanmodifier.UseNonNullStateForUnknown()},
          },
          }},
          },
          \g<0>
        'type thingModel .*': |-
          type linkModel struct {
          Alias types.String `tfsdk:"alias"`
          ID types.String `tfsdk:"id"`
          }
          \g<0>
          Links []linkModel `tfsdk:"links"`
        '"aliases": (.*\n){4}|Aliases +types.List.*|if len\(thing.Aliases.*\n.*\n\}': ""
        '.*data.Aliases.ElementsAs.*': 'for _, link := range data.Links {\nrequest.Aliases = append(request.Aliases, link.Alias.ValueString())\n}'
        'aliases, diags := .*': |-
          var diags diag.Diagnostics
          data.Links = []linkModel{}
          for _, alias := range thing.Aliases {
          data.Links = append(data.Links, linkModel{Alias: types.StringValue(alias), ID: types.StringValue(thing.ID + alias)})
          }
      attribute: links.id
      before:
        - edit: {'aliases = ["www"]': 'links = [{ alias = "www" }]'}
        - apply
        - edit: {"}]": '}, { alias = "web" }]'}

  empty-block-panics:
    string_member: &empty_block
      provider: sdkv2
      flaw: {'block, _ := ': 'block := '}
      attribute: settings
      error: "panic: interface conversion: interface {} is nil, not map[string]interface {}"
      before: [edit: {mode = "fast": ""}]
    computed_member:  # its unknown value makes the element a map
      <<: *empty_block
      twin: {'block, _ := ': 'block := ', '"mode": \{': '"id": {Type: schema.TypeString, Computed: true},\n\g<0>'}
      flaw: {'"id": \{.*\n': ""}
