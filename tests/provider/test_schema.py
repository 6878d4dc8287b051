import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.provider.model import Declaration
from bot.provider.go import GoFile
from bot.provider.inquiry import Subject
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.study import Study
from tests.provider.samples import framework_resource, line_of, sdk_resource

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


def read(code):
    files = [GoFile.parse("w.go", code.encode())]
    return Study.of(Subject("example_widget"), ResourceCode("example_widget", files, set())).source()


def function(body):
    return f"package provider\nfunc resourceWidget() *schema.Resource {{\n{body}\n}}\n"


def test_sdk_declarations_have_their_line_and_flags():
    def at(text, **flags):
        return Declaration("w.go", line_of(NESTED, text), **flags)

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
        return Declaration("w.go", line_of(code, text), **flags)

    assert read(code).sdk == "framework"
    assert read(code).attributes == {
        "version": at('"version"', type="number", computed=True, plan_modifiers=("UseStateForUnknown", "own")),
        "rules": at('"rules"', type="set", optional=True),
        "rules.on": at('"on"', type="bool", optional=True, computed=True, has_default=True),
        "disk": at('"disk"', type="list", is_block=True, forces_replacement=True, plan_modifiers=("RequiresReplace",)),
    }


def test_line_endings_and_a_byte_order_mark_change_nothing():
    assert read("\ufeff" + NESTED.replace("\n", "\r\n")) == read(NESTED)


def test_old_schemas_and_data_sources_in_the_same_file_are_not_the_resource():
    old = '&schema.Resource{Schema: map[string]*schema.Schema{"old": {}}}'
    others = "".join(
        f"func {name}() *schema.Resource {{ return {old} }}\n" for name in ("resourceWidgetV0", "dataSourceWidget")
    )
    assert set(read(sdk_resource('"new": {Type: schema.TypeInt},', after=others)).attributes) == {"new"}


def test_of_several_resources_in_a_file_the_named_one_is_read():
    gadget = sdk_resource('"a": {Type: schema.TypeInt},', function="resourceGadget")
    widget = sdk_resource('"b": {Type: schema.TypeInt},').partition('schema"\n')[2]
    assert set(read(gadget + widget).attributes) == {"b"}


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


def test_a_typed_resource_has_arguments_and_attributes():
    source = read("""package provider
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
    ("edit", "known"),
    [
        ("", {"a": True, "b": True}),
        ('s["a"].Computed = true', {"a": False, "b": True}),
        ('s["a"] = &schema.Schema{Type: schema.TypeInt}', {"a": False, "b": True}),
        ('delete(s, "a")', {"a": False, "b": True}),
        ('s["c"] = &schema.Schema{Type: schema.TypeInt}', {"a": True, "b": True, "c": True}),
        ('if beta { s["c"] = &schema.Schema{Type: schema.TypeInt} }', {"a": True, "b": True, "c": False}),
        ('maps.Copy(s, map[string]*schema.Schema{"c": {Type: schema.TypeInt}})', {"a": True, "b": True, "c": True}),
        ("for _, one := range s { one.Computed = true }", {"a": False, "b": False}),
        ("s[name].Computed = true", {"a": False, "b": False}),
        ("adjust(s)", {"a": False, "b": False}),
    ],
)
def test_flags_are_not_claimed_where_code_may_change_them(edit, known):
    code = function(f"""
        s := map[string]*schema.Schema{{"a": {{Type: schema.TypeInt}}, "b": {{Type: schema.TypeInt}}}}
        {edit}
        return &schema.Resource{{Create: create, Schema: s}}
    """)
    assert {name: one.flags_known for name, one in read(code).attributes.items()} == known


@pytest.mark.parametrize(
    "attribute",
    [
        "schema.StringAttribute{Optional: true, Computed: !features.Next()}",
        "schema.StringAttribute{Computed: true, PlanModifiers: common.Modifiers()}",
        "common.ID()",
        "changed()",
    ],
)
def test_only_the_line_is_claimed_where_a_flag_is_worked_out_at_run_time(attribute):
    code = framework_resource(
        f'resp.Schema = schema.Schema{{Attributes: map[string]schema.Attribute{{"a": {attribute}}}}}',
        after="func changed() schema.Attribute {\na := schema.StringAttribute{}\na.Computed = true\nreturn a\n}",
    )
    assert read(code).attributes == {"a": Declaration("w.go", line_of(code, '"a"'), flags_known=False)}


@pytest.mark.parametrize(
    "schema",
    [
        "common.StructToSchema(Widget{}, func(s map[string]*schema.Schema) map[string]*schema.Schema { return s })",
        'common.Nested(map[string]*schema.Schema{"a": {Type: schema.TypeInt}})',
        "resourceWidget().Schema",
    ],
)
def test_a_schema_built_at_run_time_gives_the_file_and_no_attribute(schema):
    source = read(function(f"return &schema.Resource{{Create: create, Schema: {schema}}}"))
    assert (source.path, source.sdk, source.attributes) == ("w.go", "sdkv2", {})


def test_merged_maps_are_read():
    merged = 'utils.MergeSchemas(common.Base(), map[string]*schema.Schema{"a": {Type: schema.TypeInt}})'
    assert set(read(function(f"return &schema.Resource{{Create: create, Schema: {merged}}}")).attributes) == {"a"}


def test_a_schema_that_contains_itself_comes_to_an_end():
    blocks = "".join(f'"b{number}": {{Type: schema.TypeList, Elem: resourceWidget()}},\n' for number in range(9))
    attributes = read(sdk_resource(blocks)).attributes
    assert "b8.b8.b8" in attributes
    assert len(attributes) <= 10_000


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, len(NESTED)), st.integers(0, 40), st.text('{}()[]",.:=&*\n x', max_size=4))
def test_in_damaged_code_a_reported_line_still_holds_its_attribute(start, length, inserted):
    code = NESTED[:start] + inserted + NESTED[start + length :]
    for path, declaration in read(code).attributes.items():
        assert path.rpartition(".")[2] in code.split("\n")[declaration.line - 1]


@pytest.mark.parametrize(
    "code",
    [
        function('return &schema.Resource{Schema: build(base, map[string]*schema.Schema{"a": {Type: schema.TypeInt}})}')
        + "func build(all ...map[string]*schema.Schema) map[string]*schema.Schema {\n"
        "r := map[string]*schema.Schema{}\nfor _, m := range all { for k, v := range m { r[k] = v } }\nreturn r\n}\n",
        framework_resource(
            "resp.Schema = widgets{}.Describe()",
            after="func (widgets) Describe() schema.Schema {\n"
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
