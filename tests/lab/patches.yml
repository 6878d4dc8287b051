# Each provider in testdata/ works with its `config`. A trial edits that so that one flaw shows.
# `after` shows that the patch hides nothing: the setting is in force, and real changes still count.
framework:
  config: |
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      public = true
      description = "Reports"
      region = "north"
      script = "run"
      aliases = ["www"]
      zones = ["a"]
      color = "red"
      # more
    }
  trials:
    server_default:
      template: add-computed
      before: [edit: {tier = "gold": "# no tier"}]
      shows: '.tier: was null, but now cty.StringVal("standard")'
      after:
        - api has: {tier: standard}
        - edit: {Reports: Audits}
        - apply
        - edit: {"# no tier": tier = "gold"}
        - apply
        - api has: {tier: gold}
    null_to_false:
      template: add-default
      before: [edit: {public = true: "# not public"}]
      shows: ".public: was null, but now cty.False"
      after: [api gets: {public: true}, apply, api has: {public: false}]
    null_to_empty_string:
      template: keep-empty
      before: [edit: {description = "Reports": ""}]
      shows: '.description: was null, but now cty.StringVal("")'
      after: [api gets: {description: Theirs}, plan shows: Theirs, apply, api has: {description: null}]
    empty_string_to_null:
      template: keep-empty
      before: [edit: {"# more": owner = ""}]
      shows: '.owner: was cty.StringVal(""), but now null'
      after: [edit: {owner = "": owner = "data"}, apply, api gets: {owner: null}, apply, api has: {owner: data}]
    null_to_empty_list:
      template: keep-empty
      before: [edit: {'["www"]': "null"}]
      shows: ".aliases: was null, but now cty.ListValEmpty(cty.String)"
      after: [edit: {"null": "[]"}, apply, api gets: {aliases: [theirs]}, apply, api has: {aliases: []}]
    nested_null_to_empty:
      template: keep-empty
      before: [edit: {"# more": "settings = {}"}]
      shows: ".settings.mode: was null"
      after: [api gets: {settings: {mode: fast}}, apply, api has: {settings: {mode: ""}}]
    computed_string_to_null:
      template: empty-for-null
      before: [edit: {"# more": note = ""}]
      shows: '.note: was cty.StringVal(""), but now null'
      after: [api gets: {note: Theirs}, apply, api has: {note: null}, edit: {note = "": ""}]
    computed_list_to_null:
      template: empty-for-null
      before: [edit: {"# more": "tags = []"}]
      shows: ".tags: was cty.ListValEmpty(cty.String), but now null"
      after: [api gets: {tags: [theirs]}, apply, api has: {tags: null}, edit: {"tags = []": ""}]
    secret_not_returned:
      template: keep-secret
      before: [edit: {"# more": password = "first"}]
      shows: ".password: inconsistent values for sensitive attribute"
      after: [api has: {password: first}, edit: {first: second}, apply, api has: {password: second}]
    case:
      template: ignore-case
      before: [edit: {north: North}]
      shows: '.region: was cty.StringVal("North")'
      after: &region_drifts [api gets: {region: south}, apply, api has: {region: north}]
    whitespace:
      template: ignore-space
      before: [edit: {'"run"': '"run\n"'}]
      shows: '.script: was cty.StringVal("run\n")'
      after: [api gets: {script: stop}, plan shows: stop, api gets: {script: run}]
    stale_hash:
      template: remove-use-state
      before: [apply, edit: {run: stop}]
      shows: ".script_hash: was cty.StringVal"
      after: [api has: {script: stop}]
    new_element:
      template: use-non-null-state
      before: [edit: {"# more": "rules = [{ port = 80 }]"}, apply, edit: {"80 }": "80 }, { port = 443 }"}]
      shows: ".rules[1].id: was null"
    noise:
      template: add-use-state
      before: [edit: {"# more": schedule = "daily", color = "red": ""}]
      seen_in: plan
      shows: -> (known after apply)
      after: [edit: {daily: weekly}, apply, api has: {schedule: WEEKLY, color: blue}]
    nil_pointer:
      template: guard-nil
      before: [edit: {gold: archive}]
      seen_in: crash
      shows: nil pointer dereference
      after: [state has: {endpoint: null}]
    unknown_list:
      template: guard-unknown
      before: [edit: {'zones = ["a"]': "# no zones"}]
      shows: Received unknown value
      after: [edit: {"# no zones": 'zones = ["b"]'}, apply, api has: {zones: [b]}]
sdkv2:
  config: |
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      region = "north"
      script = "run"
      # more
    }
  trials:
    server_default:
      template: add-computed
      before: [edit: {tier = "gold": "# no tier"}]
      seen_in: plan
      shows: '"standard" -> null'
      after: [edit: {"# no tier": tier = "gold"}, apply, api has: {tier: gold}]
    case:
      template: ignore-case
      before: [edit: {north: North}]
      seen_in: plan
      shows: '"north" -> "North"'
      after: *region_drifts
    whitespace:
      template: ignore-space
      before: [edit: {'"run"': '"run "'}]
      seen_in: plan
      shows: '"run" -> "run "'
      after: [api gets: {script: stop}, apply, api has: {script: run}]
    nil_pointer:
      template: guard-nil
      before: [edit: {gold: archive}]
      seen_in: crash
      shows: nil pointer dereference
      after: [edit: {archive: gold}, apply, apply: -refresh-only, state has: {endpoint: main.example.org}]
    empty_block:
      template: guard-nil-element
      before: [edit: {"# more": "settings {}"}]
      seen_in: crash
      shows: interface conversion
      after: [edit: {"settings {}": 'settings { mode = "fast" }'}, apply, api has: {settings: {mode: fast}}]
constructor:
  sdk: framework
  config: |
    resource "terraform_data" "names" {
      input = "www"
    }
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      description = "Reports"
      region = "north"
      aliases = ["www"]
      # more
    }
  trials:
    new_model_null_to_empty:
      template: add-default
      before: [edit: {description = "Reports": ""}]
      shows: '.description: was null, but now cty.StringVal("")'
      after: [api gets: {description: Theirs}, plan shows: Theirs, apply, api has: {description: null}]
    new_model_empty_to_null:
      template: keep-empty
      before: [edit: {"# more": owner = ""}]
      shows: '.owner: was cty.StringVal(""), but now null'
      after: [edit: {owner = "": owner = "data"}, apply, api gets: {owner: null}, apply, api has: {owner: data}]
    new_model_case:
      template: ignore-case
      before: [edit: {north: North}]
      shows: '.region: was cty.StringVal("North")'
      after: *region_drifts
    new_model_nil_pointer:
      template: guard-nil
      before: [edit: {gold: archive}]
      seen_in: crash
      shows: nil pointer dereference
      after: [state has: {endpoint: null}]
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
