"""Pairs of releases of a small provider. Each that breaks existing state has a twin that does not."""

import re
from dataclasses import dataclass

FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework"
PATH = "internal/provider/thing.go"

_FRAMEWORK = """
type thingResource struct{}

func NewThingResource() resource.Resource { return &thingResource{} }

func (r *thingResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (r *thingResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		VERSION
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			SIZE
		},
	}
}

func (r *thingResource) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (r *thingResource) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	READ
}

func (r *thingResource) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}

func (r *thingResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
"""
_SDKV2 = """
func resourceThing() *schema.Resource {
	return &schema.Resource{
		VERSION
		Create: func(d *schema.ResourceData, _ any) error {
			d.SetId("main")
			return nil
		},
		Read: func(d *schema.ResourceData, _ any) error {
			READ
			return nil
		},
		Delete: schema.RemoveFromState,
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, ForceNew: true},
			SIZE
		},
	}
}
"""
_UPGRADE_STATE = """
func (r *thingResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{%d: {StateUpgrader: upgrade}}
}

func upgrade(_ context.Context, _ resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
	resp.DynamicValue = &tfprotov6.DynamicValue{JSON: []byte(`{"name": "main", "size": ["1"]}`)}
}
"""
_STATE_UPGRADERS = """
StateUpgraders: []schema.StateUpgrader{{
	Version: %d,
	Type: (&schema.Resource{}).CoreConfigSchema().ImpliedType(),
	Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		state["size"] = []any{state["size"]}
		return state, nil
	},
}},"""
_SCHEMA_PACKAGES = ("planmodifier", "stringdefault", "stringplanmodifier")
_IMPORTS = {
    "framework": [
        *(f"{FRAMEWORK}/{name}" for name in ("path", "resource", "resource/schema", "types")),
        *(f"{FRAMEWORK}/resource/schema/{name}" for name in _SCHEMA_PACKAGES),
        "github.com/hashicorp/terraform-plugin-go/tfprotov6",
    ],
    "sdkv2": ["github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"],
}


@dataclass(frozen=True)
class Release:
    size: str = ""  # that attribute's entry in the schema
    value: str = "null"  # and in the configuration
    version: int = 0
    upgrades: int | None = None  # from this version, to a list
    read: str = ""

    def code(self, sdk):
        version = f"{'Version' if sdk == 'framework' else 'SchemaVersion'}: {self.version}," if self.version else ""
        code = _FRAMEWORK if sdk == "framework" else _SDKV2
        if self.upgrades is not None and sdk == "framework":
            code += _UPGRADE_STATE % self.upgrades
        elif self.upgrades is not None:
            version += _STATE_UPGRADERS % self.upgrades
        size = self.size and f'"size": {self.size},'
        code = code.replace("VERSION", version).replace("SIZE", size).replace("READ", self.read)
        used = (path for path in ("context", *_IMPORTS[sdk]) if re.search(rf"\b{path.rpartition('/')[2]}\.", code))
        return "package provider\n\nimport (\n" + "".join(f'\t"{path}"\n' for path in used) + ")\n" + code

    @property
    def config(self):
        size = f"size = {self.value}" if self.size else ""
        return f'resource "lab_thing" "main" {{\n  name = "main"\n  {size}\n}}\n'


@dataclass(frozen=True)
class Change:
    name: str
    sdk: str
    before: Release
    after: Release
    check: str | None = None
    shows: str = ""

    def __str__(self):
        return f"{self.sdk}.{self.name}"


def typed(sdk, kind, value, **more):
    is_collection = kind in ("List", "Set", "Map")
    if sdk == "framework":
        element = ", ElementType: types.StringType" if is_collection else ""
        return Release(f"schema.{kind.replace('Int', 'Int64')}Attribute{{Optional: true{element}}}", value, **more)
    element = ", Elem: &schema.Schema{Type: schema.TypeString}" if is_collection else ""
    return Release(f"{{Type: schema.Type{kind}, Optional: true, ForceNew: true{element}}}", value, **more)


def defaulted(sdk, default, **more):
    if sdk == "sdkv2":
        return Release(f'{{Type: schema.TypeString, Optional: true, ForceNew: true, Default: "{default}"}}', **more)
    modifiers = "PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}"
    fields = f'Optional: true, Computed: true, Default: stringdefault.StaticString("{default}"), {modifiers}'
    return Release(f"schema.StringAttribute{{{fields}}}", **more)


def flagged(default):
    return Release(f"{{Type: schema.TypeBool, Optional: true, ForceNew: true, Default: {default}}}")


_REPLACED = "default-forces-replacement", "# forces replacement"


def _in_both(sdk, undecodable, sets_small):
    text, texts = typed(sdk, "String", '"1"'), typed(sdk, "List", '["1"]')
    flag, small = typed(sdk, "Bool", "true"), defaulted(sdk, "small")
    rows = {
        "string-to-list": (text, texts, "type-changed", undecodable[0]),
        "string-to-list-upgraded": (text, typed(sdk, "List", '["1"]', version=1, upgrades=0)),
        "list-to-map": (texts, typed(sdk, "Map", '{ a = "1" }'), "type-changed", undecodable[1]),
        "bool-to-number": (flag, typed(sdk, "Int", "1"), "type-changed", undecodable[2]),
        "list-to-set": (texts, typed(sdk, "Set", '["1"]')),
        "number-to-string": (typed(sdk, "Int", "1"), text),
        "string-to-number": (text, typed(sdk, "Int", "1")),
        "bool-to-string": (flag, typed(sdk, "String", '"true"')),
        "lowered": (Release(version=1), Release(), "version-lowered", "managed by newer provider version"),
        "version-kept": (Release(version=1), Release(version=1, read="// unchanged")),
        "new-default": (Release(), small, *_REPLACED),
        "new-default-read": (Release(), defaulted(sdk, "small", read=sets_small)),
        "other-default": (defaulted(sdk, "large"), small, *_REPLACED),
    }
    return [Change(name, sdk, *row) for name, row in rows.items()]


_TEXT, _UNUPGRADED = typed("framework", "String", '"1"'), ("upgrader-missing", "Unable to Upgrade Resource State")
CHANGES = [
    *_in_both(
        "framework",
        ["Unable to Read Previously Saved State"] * 3,
        'resp.State.SetAttribute(ctx, path.Root("size"), "small")',
    ),
    *_in_both("sdkv2", ["missing expected [", "missing expected {", "number is required"], 'd.Set("size", "small")'),
    Change("raised", "framework", Release(), Release(version=1), *_UNUPGRADED),
    Change("raised-past", "framework", _TEXT, typed("framework", "List", '["1"]', version=2, upgrades=1), *_UNUPGRADED),
    Change("raised", "sdkv2", Release(), Release(version=1)),
    Change(
        "raised-to-list",
        "sdkv2",
        typed("sdkv2", "String", '"1"'),
        typed("sdkv2", "List", '["1"]', version=1),
        "type-changed",
        "missing expected [",
    ),
    Change("gains-default", "sdkv2", typed("sdkv2", "String", "null"), defaulted("sdkv2", "small"), *_REPLACED),
    Change("empty-default", "sdkv2", Release(), defaulted("sdkv2", "")),
    Change("false-default", "sdkv2", Release(), flagged("false")),
    Change("true-to-false", "sdkv2", flagged("true"), flagged("false"), *_REPLACED),
    Change("emptied-default", "sdkv2", defaulted("sdkv2", "large"), defaulted("sdkv2", ""), *_REPLACED),
]
