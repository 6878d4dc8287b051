"""Finding files in the layouts that providers use, and telling another provider's resource from one's own."""

from textwrap import dedent

import pytest

from bot.cli.checkout import Checkout
from tests.provider.samples import CHANGELOG, FILES, WIDGET, framework_resource, inquiry, sdk_resource, write

ATTRIBUTE = '"region": {Type: schema.TypeString},'
SCHEMA = 'schema.Schema{Attributes: map[string]schema.Attribute{"region": schema.StringAttribute{}}}'


def registering(**resources):
    entries = "".join(f'\t\t"{name}": {call},\n' for name, call in resources.items())
    return f"package provider\nfunc all() any {{\n\treturn map[string]*schema.Resource{{\n{entries}\t}}\n}}\n"


@pytest.fixture
def know(tmp_path):
    def know(files, resource_type="example_widget", provider="example"):
        return Checkout(write(tmp_path, files)).knowledge(inquiry(resource_type, provider))

    return know


@pytest.mark.parametrize(
    ("resource_type", "path"),
    [
        ("example_big_widget", "example/resource_example_big_widget.go"),
        ("example_big_widget", "internal/provider/resource_bigwidget.go"),
        ("example_big_widget", "internal/services/big/big_widget_resource.go"),
        ("example_big_widget", "internal/services/big_widget/resource.go"),
        ("example_big_widget", "internal/big/resource_widget.go"),
        ("example_resource_group", "internal/resource_group_resource.go"),
        ("example_big_datasource", "example/resource_big_datasource.go"),
        ("example", "internal/resource_example.go"),
    ],
)
def test_a_file_is_found_by_its_name(know, resource_type, path):
    decoys = ["vendor/" + path, "data_source_big_widget.go", "resource_big_widget_rule.go", path[:-3] + "_test.go"]
    files = dict.fromkeys([*decoys, path], sdk_resource(ATTRIBUTE, function="build"))
    assert know(files, resource_type).sources[resource_type].path == path


def test_a_comment_may_register_a_type(know):
    files = {"service/ec2/ec2_widget.go": sdk_resource(ATTRIBUTE, function="build")}
    assert not know(files).sources
    registered = '// @SDKResource("example_widget", name="Widget")\n// @Tags\nfunc build'
    files = {path: code.replace("func build", registered) for path, code in files.items()}
    assert "region" in know(files).sources["example_widget"].attributes


def test_a_file_that_states_another_type_is_passed_over(know):
    files = {
        "a/resource_widget.go": framework_resource(f"resp.Schema = {SCHEMA}", name="server_widget"),
        "widget/resource.go": framework_resource(f"resp.Schema = {SCHEMA}"),
    }
    assert know(files).sources["example_widget"].path == "widget/resource.go"


def test_a_file_is_not_taken_by_its_name_if_it_is_registered_as_another_type(know):
    files = {"sql/resource_widget.go": WIDGET, "sql/all.go": registering(example_widget="resourceWidget()")}
    assert not know(files, "example_sql_widget").sources


def test_the_registration_counts_for_more_than_the_name_of_a_file(know):
    provider = registering(example_client_grant="client.Grant()", example_org_client_grant="organization.Grant()")
    imports = 'import "example.com/p/client"\nimport "example.com/p/organization"\nfunc all'
    files = {
        "go.mod": "module example.com/p\n",
        "provider.go": provider.replace("func all", imports),
        "client/resource_grant.go": sdk_resource(ATTRIBUTE, function="Grant"),
        "organization/resource_client_grant.go": sdk_resource(ATTRIBUTE, function="Grant"),
    }
    assert know(files, "example_client_grant").sources["example_client_grant"].path == "client/resource_grant.go"


@pytest.mark.parametrize(
    ("path", "call"),
    [
        ("widget/schema.go", "build()"),
        ("widget/schema_example_widget.go", "build()"),
        ("widget/custom_schema.go", "build()"),
        ("generated/widget_resource_gen.go", "generated.build()"),
    ],
)
def test_a_schema_in_a_file_of_its_own(know, path, call):
    files = {
        "go.mod": "module example.com/terraform-provider-example\n",
        "widget/resource.go": framework_resource(f"resp.Schema = {call}").replace(
            "import ", 'import "example.com/terraform-provider-example/generated"\nimport '
        ),
        path: f"package generated\nfunc build() schema.Schema {{\nreturn {SCHEMA}\n}}\n",
    }
    source = know(files).sources["example_widget"]
    assert (source.path, source.attributes["region"].path, source.attributes["region"].line) == (
        "widget/resource.go",
        path,
        3,
    )


def test_of_two_implementations_nothing_is_claimed(know):
    files = {
        "old/all.go": registering(example_widget="resourceWidget()"),
        "old/resource_widget.go": WIDGET,
        "new/resource_widget.go": framework_resource(f"resp.Schema = {SCHEMA}"),
    }
    source = know(files).sources["example_widget"]
    assert (source.sdk, source.attributes) == (None, {})


@pytest.mark.parametrize("name", ["CHANGELOG-v2.md", "CHANGELOG_v2.md", "changelog.md", "docs/CHANGELOG.md"])
def test_other_names_for_the_changelog(know, name):
    assert [fix.version for fix in know({name: CHANGELOG}).fixes("example_widget", ["region"])] == ["2.0.0"]


@pytest.mark.parametrize(
    "witness",
    [
        {"docs/resources/widget.md": FILES["docs/resources/widget.md"]},
        {"website/docs/r/widget.html.markdown": FILES["docs/resources/widget.md"]},
        {"p/provider.go": 'resp.TypeName = "example"'},
        {"p/provider.go": '\t"example_widget": resourceWidget(),'},
        {"p/resource_example_gadget.go": ""},
    ],
)
def test_another_providers_resource_is_foreign_and_has_no_source_here(know, witness):
    knowledge = know({"p/resource_widget.go": WIDGET} | witness, "aws_widget")
    assert knowledge.is_foreign("aws_widget")
    assert not knowledge.sources


def test_a_name_that_the_schema_has_twice_does_not_stand_for_the_nested_one(know):
    knowledge = know(FILES)
    assert knowledge.fixes("example_widget", ["region"])
    assert not knowledge.fixes("example_widget", ["replica.region"])


def test_the_repositorys_name_alone_makes_nothing_foreign(know):
    knowledge = know({"p/resource_widget.go": WIDGET}, "aws_widget")
    assert not knowledge.is_foreign("aws_widget")
    assert not knowledge.sources


@pytest.mark.parametrize("provider", ["acme-cloud", None])
def test_the_prefix_may_differ_from_the_repositorys_name(know, provider):
    knowledge = know(FILES, provider=provider)
    assert not knowledge.is_foreign("example_widget")
    assert "region" in knowledge.sources["example_widget"].attributes


@pytest.mark.parametrize("path", ["docs/resources/second_thing.md", "p/resource_second_thing.go"])
def test_a_second_prefix_is_not_foreign(know, path):
    assert not know(FILES | {"docs/resources/a.md": "", path: ""}, "second_thing").is_foreign("second_thing")


def test_a_mistyped_resource_of_this_provider_is_not_foreign(know):
    assert not know(FILES, "example_wigdet").is_foreign("example_wigdet")


FRAMEWORK_WIDGET = framework_resource(f"resp.Schema = {SCHEMA}")


@pytest.mark.parametrize(
    ("resource_type", "provider", "stated"),
    [
        ("acme_cloud_widget", "acme-cloud", None),
        ("acme_cloud_widget", "acmecloud", None),
        ("acme_cloud_widget", "acme", "acme_cloud"),
        ("acme_cloud_widget", "other", "acme_cloud"),
        ("acme-cloud_widget", "acme-cloud", None),
    ],
)
def test_a_prefix_may_have_several_words(know, resource_type, provider, stated):
    files = {"p/widget_resource.go": FRAMEWORK_WIDGET, "p/provider.go": f'resp.TypeName = "{stated}"' if stated else ""}
    assert "region" in know(files, resource_type, provider).sources[resource_type].attributes


def test_a_word_of_the_type_is_not_taken_for_the_prefix(know):
    assert not know({"p/widget_resource.go": FRAMEWORK_WIDGET}, "example_big_widget").sources


@pytest.mark.parametrize(
    "name",
    ['fmt.Sprintf("%s_%s_widget", req.ProviderTypeName, r.size)', 'req.ProviderTypeName + "_" + r.size + "_widget"'],
)
def test_one_file_may_serve_several_types(know, name):
    code = FRAMEWORK_WIDGET.replace('req.ProviderTypeName + "_widget"', name).replace(
        "struct{}", "struct{ size string }"
    )
    listed = """
        type provider struct{}
        func (p *provider) Resources(context.Context) []func() resource.Resource {
            var all []func() resource.Resource
            for _, size := range []string{"big", "small"} {
                all = append(all, func() resource.Resource { return &thing{size: size} })
            }
            return all
        }
    """
    files = {"widgets/resource.go": code.replace("import ", 'import "fmt"\nimport ') + dedent(listed)}
    assert "region" in know(files, "example_big_widget").sources["example_big_widget"].attributes
    assert not know(files, "example_widget_rule").sources


@pytest.mark.parametrize(
    "registration",
    [
        "_ = map[string]any{\n\tKind: build(),\n}",
        "_ = map[string]record{\n\tKind: {Resource: build()},\n}",
        "resources[Kind] = build()",
        "record{Name: Kind, Schema: build()}.Register()",
    ],
)
def test_a_type_may_be_registered_by_a_constant(know, registration):
    files = {
        "p/names.go": 'package provider\nconst (\n\tOther = 1\n\tKind = "example_widget"\n)\n',
        "p/provider.go": f"package provider\nfunc all() {{\n{registration}\n}}\n",
        "p/gadget.go": sdk_resource(ATTRIBUTE, function="build"),
    }
    assert know(files).sources["example_widget"].path == "p/gadget.go"


def test_a_shared_wrapper_is_not_the_resources_file(know):
    wrapper = "func wrap(create any) *schema.Resource { return &schema.Resource{Create: create} }"
    files = {
        "all.go": registering(example_widget="widget()"),
        "common.go": f"package provider\n{wrapper}\n",
        "gadget.go": "package provider\nfunc widget() *schema.Resource { return wrap(create) }\n",
    }
    assert know(files).sources["example_widget"].path == "gadget.go"


def test_a_data_source_of_the_same_name_is_passed_over_though_one_wrapper_builds_both(know):
    wrapper = "func wrap(create func()) *schema.Resource { return &schema.Resource{Create: create} }"
    files = {
        "a.go": registering(example_widget="lookUp()") + "func lookUp() *schema.Resource { return wrap(nil) }\n",
        "b.go": registering(example_widget="widget()") + "func widget() *schema.Resource { return wrap(create) }\n",
        "common.go": f"package provider\n{wrapper}\n",
    }
    assert know(files).sources["example_widget"].path == "b.go"


def test_a_type_may_share_its_name_with_a_file_of_every_package(know):
    files = {f"{name}/schema_resource.go": "package other" for name in "abcd"}
    files["schema/resource_schema.go"] = framework_resource(f"resp.Schema = {SCHEMA}", name="schema")
    assert know(files, "example_schema").sources["example_schema"].path == "schema/resource_schema.go"


def test_a_helper_that_is_handed_the_schema_may_add_to_it(know):
    helper = 'func share(s *schema.Schema) {\ns.Attributes["zone"] = schema.StringAttribute{}\n}'
    code = framework_resource(f"resp.Schema = {SCHEMA}\nshare(&resp.Schema)", after=helper)
    attributes = know({"p/widget_resource.go": code}).sources["example_widget"].attributes
    assert {name: one.flags_known for name, one in attributes.items()} == {"region": True, "zone": True}
