# Each provider in testdata/ works with its `config`. A trial edits that so that one flaw shows.
# `after` shows that the patch hides nothing: the setting is in force, and real changes still count.
# `removal` starts from `config`, takes the attribute out, and shows that the API has lost it too.
framework:
  config: |
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      color = "red"
      public = true
      description = "Reports"
      owner = "data"
      region = "north"
      script = "run"
      aliases = ["www"]
      tags = ["blue"]
      settings = { mode = "fast" }
    }
  trials:
    null_to_false:
      template: keep-empty
      before: [&no_public {edit: {public = true: ""}}]
      shows: ".public: was null, but now cty.False"
      after: [api gets: {public: true}, plan shows: true -> null, apply, api has: {public: false}]
      removal: [*no_public, apply, api has: {public: false}]
    null_to_empty_string:
      template: keep-empty
      before: [&no_description {edit: {description = "Reports": ""}}]
      shows: '.description: was null, but now cty.StringVal("")'
      after: &description_drifts [api gets: {description: Theirs}, plan shows: Theirs, apply, api has: {description: null}]
      removal: &description_goes [*no_description, apply, api has: {description: null}]
    empty_string_to_null:
      template: keep-empty
      before: &empty_owner [edit: {owner = "data": owner = ""}]
      shows: '.owner: was cty.StringVal(""), but now null'
      after: &owner_is_lost [edit: {owner = "": owner = "data"}, apply, api gets: {owner: null}, apply, api has: {owner: data}]
      removal: &owner_goes [edit: {owner = "data": ""}, apply, api has: {owner: null}]
    null_to_empty_list:
      template: keep-empty
      before: [&no_aliases {edit: {'["www"]': "null"}}]
      shows: ".aliases: was null, but now cty.ListValEmpty(cty.String)"
      after: [edit: {"null": "[]"}, apply, api gets: {aliases: [theirs]}, apply, api has: {aliases: []}]
      removal: [*no_aliases, apply, api has: {aliases: []}]
    empty_list_to_null:
      template: keep-empty
      before: [edit: {'["blue"]': "[]"}]
      shows: ".tags: was cty.ListValEmpty(cty.String), but now null"
      after: [api gets: {tags: [theirs]}, apply, api has: {tags: null}]
      removal: [edit: {'["blue"]': "null"}, apply, api has: {tags: null}]
    nested_null_to_empty:
      template: keep-empty
      before: [&no_mode {edit: {mode = "fast": ""}}]
      shows: ".settings.mode: was null"
      after: [api gets: {settings: {mode: fast}}, apply, api has: {settings: {mode: ""}}]
      removal: [*no_mode, apply, api has: {settings: {mode: ""}}]
    case:
      template: ignore-case
      before: [edit: {north: North}]
      shows: '.region: was cty.StringVal("North")'
      after: &region_drifts [api gets: {region: south}, apply, api has: {region: north}]
      removal: &region_goes [edit: {region = "north": ""}, apply, api has: {region: null}]
    whitespace:
      template: ignore-space
      before: [edit: {'"run"': '"run\n"'}]
      shows: '.script: was cty.StringVal("run\n")'
      after: &script_drifts [api gets: {script: stop}, apply, api has: {script: run}]
      removal: &script_goes [edit: {script = "run": ""}, apply, api has: {script: null}]
    nil_pointer:
      template: guard-nil
      before: [edit: {gold: archive}]
      seen_in: crash
      shows: nil pointer dereference
      after: [state has: {endpoint: null}]
      removal: &endpoint_goes [edit: {gold: archive}, apply, state has: {endpoint: null}]
sdkv2:
  config: |
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      color = "red"
      region = "north"
      script = "run"
    }
    # more
  trials:
    case:
      template: ignore-case
      before: [edit: {north: North}]
      seen_in: plan
      shows: '"north" -> "North"'
      after:
        - api gets: {region: south}
        - apply
        - api has: {region: north}
        # A value that is not yet known is not mistaken for the absent one.
        - edit: {region = "North": "# no region"}
        - apply
        - edit:
            "# no region": region = terraform_data.region.output
            "# more": resource "terraform_data" "region" { input = "West" }
        - apply
        - api has: {region: west}
      removal: *region_goes
    whitespace:
      template: ignore-space
      before: [edit: {'"run"': '"run "'}]
      seen_in: plan
      shows: '"run" -> "run "'
      after: *script_drifts
      removal: *script_goes
    nil_pointer:
      template: guard-nil
      before: [edit: {gold: archive}]
      seen_in: crash
      shows: nil pointer dereference
      after: [edit: {archive: gold}, apply, apply: -refresh-only, state has: {endpoint: main.example.org}]
      removal: [edit: {gold: archive}, apply, state has: {endpoint: ""}]
constructor:
  sdk: framework
  config: |
    resource "terraform_data" "names" {
      input = "www"
    }
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      color = "red"
      description = "Reports"
      owner = "data"
      region = "north"
      aliases = ["www"]
    }
  trials:
    new_model_null_to_empty:
      template: keep-empty
      before: [*no_description]
      shows: '.description: was null, but now cty.StringVal("")'
      after: *description_drifts
      removal: *description_goes
    new_model_empty_to_null:
      template: keep-empty
      before: *empty_owner
      shows: '.owner: was cty.StringVal(""), but now null'
      after: *owner_is_lost
      removal: *owner_goes
    new_model_case:
      template: ignore-case
      before: [edit: {north: North}]
      shows: '.region: was cty.StringVal("North")'
      after: *region_drifts
      removal: *region_goes
    new_model_nil_pointer:
      template: guard-nil
      before: [edit: {gold: archive}]
      seen_in: crash
      shows: nil pointer dereference
      after: [state has: {endpoint: null}]
      removal: *endpoint_goes
    unknown_in_validator:
      template: guard-unknown
      before: [edit: {'["www"]': 'split(",", terraform_data.names.output)'}]
      seen_in: failed plan
      shows: Received unknown value
      after:
        - edit: {'"www"': '"a,b,c"'}
        - apply fails: Too many aliases
        - edit: {'"a,b,c"': '"a,b"'}
        - apply
        - api has: {aliases: [a, b]}
      removal: [edit: {'["www"]': "[]"}, apply, api has: {aliases: []}]
