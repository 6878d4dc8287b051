# Other ways to write the providers in testdata/. Each replaces regular expressions in the resource's file.
# Every error of the provider is then patched in turn, but for those in `unpatched`.
framework:
  errors: [crash, description, owner, public, aliases, tags, case, whitespace, locked, zone, password]
  ways:
    as it is: {}
    one-line entries: &one_line
      replace: {'Attribute\{\n\t+(\w+: true),\n\t+\}': 'Attribute{\1}'}
    entries that close on their last line: &closing
      replace: {'(Optional: +true),\n\t+\}': '\1}'}
    explicit false: &explicit
      replace: {'(\t+)Optional: true,\n': '\1Optional: true,\n\1Computed: false,\n\1Required: false,\n'}
    a custom type: &custom
      replace:
        'Region +types.String': Region spelled
        '("region": schema.StringAttribute\{\n)': '\1CustomType: types.StringType,\n'
        '(types.StringPointerValue\(thing.Region\))': 'spelled{\1}'
        '\Z': "\ntype spelled struct{ types.String }\n"
      unpatched: [case]
    comments on the fields:
      replace: {'(Optional: true,)': '\1 // may be left out\nDescription: "a: b", // shown\n// Rare.\nDeprecationMessage: "",'}
    aliased imports:
      replace: {'"(\S+/types)"': 'fwtypes "\1"', '\btypes\.': fwtypes., '"errors"': '"errors"\ntext "strings"', '\Z': "\nvar _ = text.ToLower\n"}
    a computed list:
      replace: {'("tags": .*)': '\1\nComputed: true,'}
    a return among the writes:
      replace:
        '\tdata.Description = .*\n': ""
        '\treturn diags\n': |
          if thing.Description == "" {
            data.Description = types.StringValue("")
            return diags
          }
          data.Description = types.StringValue(thing.Description)
          return diags
    a return before the writes:
      replace: {'(\tdata.ID = )': 'if thing == nil {\nreturn nil\n}\n\1'}
    a pointer that is tested first:
      replace: {'data.Owner = .*': 'if thing.Owner != nil {\ndata.Owner = types.StringValue(*thing.Owner)\n}'}
      unpatched: [owner]
    a helper:
      replace:
        'types.StringPointerValue\(thing.Owner\)': text(thing.Owner)
        '\Z': |

          func text(value *string) types.String {
            if value == nil {
              return types.StringNull()
            }
            return types.StringValue(*value)
          }
    several results:
      replace: {'aliases, diags := (.*)\n\tdata.Aliases = aliases': 'var diags diag.Diagnostics\ndata.Aliases, diags = \1'}
    a conversion:
      replace: {'\(\*thing.Endpoint\)': (string(*thing.Endpoint))}
    a variable named as an import:
      replace: {'(\tdata.ID = )types.StringValue\(thing.ID\)': 'strings := thing.ID\n\1types.StringValue(strings)'}
      unpatched: [case, whitespace]
constructor:
  sdk: framework
  errors: [crash, description, owner, case, unknown]
  ways:
    as it is: {}
    one-line entries: *one_line
    entries that close on their last line: *closing
    explicit false: *explicit
    a custom type: *custom
    an early return:
      replace: {'(\taliases, _ :=)': 'if thing == nil {\nreturn thingModel{}\n}\n\1'}
    a validator that returns for null:
      replace: {'(\tvar aliases )': 'if req.ConfigValue.IsNull() {\nreturn\n}\n\1'}
    a validator that converts what is not null:
      replace: {'(resp.*ElementsAs.*)': 'if !req.ConfigValue.IsNull() {\n\1\n}'}
sdkv2:
  errors: [crash, case diff, whitespace diff, zone diff]
  ways:
    as it is: {}
    one-line entries:
      replace: {'\{\n\t+(Type: +\S+)\n\t+(\w+: true),\n\t+\}': '{\1 \2}'}
    entries that close on their last line: *closing
    explicit false: *explicit
    an explicit false for the refresh:
      replace: {'("region": \{\n)': '\1DiffSuppressOnRefresh: false,\n'}
      unpatched: [case diff]
    comments and a last field of several lines:
      replace: {'(Optional: true,)': '\1 // may be left out\nConflictsWith: []string{\n"name",\n}, // never both'}
    a checked write:
      replace: {'(d.Set\("endpoint".*)': 'if err := \1; err != nil {\nreturn diag.FromErr(err)\n}'}
    a conversion:
      replace: {'\*thing.Endpoint': string(*thing.Endpoint)}
