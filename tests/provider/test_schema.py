import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.provider.model import Declaration
from tests.provider.samples import framework_resource, line_of, sdk_resource
from tests.provider.samples import model_of as read

NESTED = sdk_resource("""
    "name": {Type: schema.TypeString, Required: true, ForceNew: true},
    // "gone": {Type: schema.TypeString},
    "rule": {
        Type: schema.TypeSet,
        Optional: true,
        Elem: &schema.Resource{Schema: map[string]*schema.Schema{
            "name": &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true, DiffSuppressFunc: same},
            "ports": {Type: schema.TypeList, Optional: true, Default: nil, Elem: &schema.Schema{Type: schema.TypeInt}},
        }},
    },
    "size": {Type: schema.TypeInt, Optional: true, Computed: false, Default: 0},
""")


def function(body):
    return f"package provider\nfunc resourceWidget() *schema.Resource {{\n{body}\n}}\n"


def test_sdk_declarations_have_their_line_and_flags():
    def at(text, **flags):
        return Declaration("resource_widget.go", line_of(NESTED, text), **flags)

    assert read(NESTED).sdk == "sdkv2"
    assert read(NESTED).attributes == {
        "name": at("ForceNew", type="string", required=True, forces_replacement=True),
        "rule": at('"rule"', type="set", is_block=True, optional=True),
        "rule.name": at("DiffSuppressFunc", type="string", optional=True, computed=True, suppresses_diff=True),
        "rule.ports": at('"ports"', type="list", optional=True),
        "size": at('"size"', type="number", optional=True, has_default=True, default="0"),
    }


def test_framework_declarations_have_their_line_flags_and_modifiers():
    code = framework_resource("""
        resp.Schema = schema.Schema{
            Attributes: map[string]schema.Attribute{
                "version": schema.Int64Attribute{
                    Computed: true,
                    PlanModifiers: []planmodifier.Int64{int64planmodifier.UseStateForUnknown(), &own{}},
                },
                "rules": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
                    Attributes: map[string]schema.Attribute{
                        "on": schema.BoolAttribute{Optional: true, Computed: true, Default: byDefault(true)},
                    },
                }},
            },
            Blocks: map[string]schema.Block{
                "disk": schema.ListNestedBlock{PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()}},
            },
        }
    """)

    def at(text, **flags):
        return Declaration("resource_widget.go", line_of(code, text), **flags)

    assert read(code).sdk == "framework"
    assert read(code).attributes == {
        "version": at('"version"', type="number", computed=True, plan_modifiers=("UseStateForUnknown", "own")),
        "rules": at('"rules"', type="set", optional=True),
        "rules.on": at('"on"', type="bool", optional=True, computed=True, has_default=True),
        "disk": at('"disk"', type="list", is_block=True, forces_replacement=True, plan_modifiers=("RequiresReplace",)),
    }


def test_line_endings_and_a_byte_order_mark_change_nothing():
    assert read("\ufeff" + NESTED.replace("\n", "\r\n")).attributes == read(NESTED).attributes


def test_old_schemas_and_data_sources_in_the_same_file_are_not_the_resource():
    old = '&schema.Resource{Schema: map[string]*schema.Schema{"old": {}}}'
    others = "".join(
        f"func {name}() *schema.Resource {{ return {old} }}\n" for name in ("resourceWidgetV0", "dataSourceWidget")
    )
    assert set(read(sdk_resource('"new": {Type: schema.TypeInt},', after=others)).attributes) == {"new"}


def test_of_several_resources_in_a_file_the_named_one_is_read():
    gadget = sdk_resource('"a": {Type: schema.TypeInt},', function="resourceGadget")
    widget = sdk_resource('"b": {Type: schema.TypeInt},').partition('schema"\n')[2]
    registered = 'func all() any { return map[string]*schema.Resource{"example_widget": resourceWidget()} }'
    assert set(read(gadget + widget + registered).attributes) == {"b"}


def test_helpers_constants_and_their_arguments_are_followed():
    code = sdk_resource(
        """
        zoneKey: text(true),
        names.AttrKMSKeyID: text(false),
        names.AttrSubnetIDs: common.Subnets(),
        """,
        after="""
        const zoneKey = "zone"
        func text(computed bool) *schema.Schema { return &schema.Schema{Type: schema.TypeString, Computed: computed} }
        """,
    )
    found = {name: (one.line, one.flags_known, one.computed) for name, one in read(code).attributes.items()}
    assert found == {"zone": (9, True, True), "kms_key_id": (10, True, False), "subnet_ids": (11, False, False)}


def test_an_entry_that_a_loop_builds_has_the_line_of_its_name():
    code = function("""
        kinds := map[string]bool{
            "a": true,
        }
        all := map[string]*schema.Schema{}
        for name, required := range kinds {
            all[name] = &schema.Schema{Type: schema.TypeInt, Required: required}
        }
        return &schema.Resource{Create: create, Schema: all}
    """)
    assert (read(code).attributes["a"].line, read(code).attributes["a"].required) == (line_of(code, '"a"'), True)


def test_a_typed_resource_has_arguments_and_attributes():
    source = read("""package provider
        type W struct{}
        func (r W) ResourceType() string { return "example_widget" }
        func (r W) Create() sdk.ResourceFunc { return sdk.ResourceFunc{} }
        func (r W) Arguments() map[string]*pluginsdk.Schema {
            return map[string]*pluginsdk.Schema{"a": {Type: pluginsdk.TypeString, Required: true}}
        }
        func (r W) Attributes() map[string]*pluginsdk.Schema {
            return map[string]*pluginsdk.Schema{"b": {Type: pluginsdk.TypeString, Computed: true}}
        }
    """)
    assert (source.sdk, source.attributes["a"].required, source.attributes["b"].computed) == ("sdkv2", True, True)


@pytest.mark.parametrize(
    ("edit", "computed"),
    [
        ("", {"a": False, "b": False}),
        ('s["a"].Computed = true', {"a": True, "b": False}),
        ('s["a"] = &schema.Schema{Type: schema.TypeInt, Computed: true}', {"a": True, "b": False}),
        ('delete(s, "a")', {"b": False}),
        ('maps.Copy(s, map[string]*schema.Schema{"c": {Type: schema.TypeInt}})', {"a": False, "b": False, "c": False}),
        ("for _, one := range s { one.Computed = true }", {"a": True, "b": True}),
        ('if features.Beta() { s["a"].Computed = true }', {"a": None, "b": False}),
        ('if features.Beta() { s["a"] = &schema.Schema{Type: schema.TypeInt} }', {"a": None, "b": False}),
        ("s[other.Name()].Computed = true", {"a": None, "b": None}),
        ("other.Adjust(s)", {"a": None, "b": None}),
    ],
)
def test_code_that_changes_the_schema_is_followed_or_else_no_flag_is_claimed(edit, computed):
    code = function(f"""
        s := map[string]*schema.Schema{{"a": {{Type: schema.TypeInt}}, "b": {{Type: schema.TypeInt}}}}
        {edit}
        return &schema.Resource{{Create: create, Schema: s}}
    """).replace("package provider", 'package provider\nimport "maps"')
    found = read(code).attributes
    assert {name: one.computed if one.flags_known else None for name, one in found.items()} == computed


@pytest.mark.parametrize(
    "attribute",
    [
        "schema.StringAttribute{Optional: true, Computed: !features.Next()}",
        "schema.StringAttribute{Computed: true, PlanModifiers: common.Modifiers()}",
        "common.ID()",
    ],
)
def test_only_the_line_is_claimed_where_a_flag_is_worked_out_at_run_time(attribute):
    code = framework_resource(
        f'resp.Schema = schema.Schema{{Attributes: map[string]schema.Attribute{{"a": {attribute}}}}}',
    )
    assert read(code).attributes == {"a": Declaration("resource_widget.go", line_of(code, '"a"'), flags_known=False)}


@pytest.mark.parametrize(
    "schema",
    [
        "common.StructToSchema(Widget{}, func(s map[string]*schema.Schema) map[string]*schema.Schema { return s })",
        "resourceWidget().Schema",
    ],
)
def test_a_schema_built_at_run_time_gives_the_file_and_no_attribute(schema):
    source = read(function(f"return &schema.Resource{{Create: create, Schema: {schema}}}"))
    assert (source.path, source.sdk, source.attributes) == ("resource_widget.go", "sdkv2", {})


def test_maps_that_another_module_merges_give_lines_without_flags():
    merged = 'utils.MergeSchemas(common.Base(), map[string]*schema.Schema{"a": {Type: schema.TypeInt}})'
    found = read(function(f"return &schema.Resource{{Create: create, Schema: {merged}}}")).attributes
    assert {name: one.flags_known for name, one in found.items()} == {"a": False}


def test_a_schema_that_contains_itself_comes_to_an_end():
    blocks = "".join(f'"b{number}": {{Type: schema.TypeList, Elem: resourceWidget()}},\n' for number in range(9))
    attributes = read(sdk_resource(blocks)).attributes
    assert "b8.b8" in attributes
    assert len(attributes) <= 10_000


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, len(NESTED)), st.integers(0, 40), st.text('{}()[]",.:=&*\n x', max_size=4))
def test_in_damaged_code_a_reported_line_still_holds_its_attribute(start, length, inserted):
    code = NESTED[:start] + inserted + NESTED[start + length :]
    source = read(code)
    for path, declaration in source.attributes.items() if source else ():
        assert path.rpartition(".")[2] in code.split("\n")[declaration.line - 1]


@pytest.mark.parametrize(
    "code",
    [
        function(
            "return &schema.Resource{Create: c, Schema: build(base, "
            'map[string]*schema.Schema{"a": {Type: schema.TypeInt}})}'
        )
        + "func build(all ...map[string]*schema.Schema) map[string]*schema.Schema {\n"
        "r := map[string]*schema.Schema{}\nfor _, m := range all { for k, v := range m { r[k] = v } }\nreturn r\n}\n",
        framework_resource(
            "resp.Schema = widgets{}.Describe()",
            after="type widgets struct{}\n"
            "func (widgets) Describe() schema.Schema {\n"
            'return schema.Schema{Attributes: map[string]schema.Attribute{"a": schema.Int64Attribute{}}}\n}',
        ),
        'package provider\nvar _ = register("example_widget", func() *schema.Resource {\n'
        'return &schema.Resource{Create: c, Schema: map[string]*schema.Schema{"a": {Type: schema.TypeInt}}}\n})',
        function(
            'r := &schema.Resource{Create: c, Schema: map[string]*schema.Schema{"a": {Type: schema.TypeInt}}}\n'
            "return common.Traced(r)"
        ),
    ],
    ids=["a merge by another name", "a method of a literal", "a registry", "a wrapper"],
)
def test_other_ways_to_a_literal(code):
    assert read(code).attributes["a"].type == "number"
