import pytest

from bot.provider.names import named_after, provider_name


@pytest.mark.parametrize(
    ("repository", "name"),
    [
        ("hashicorp/terraform-provider-google-beta", "google-beta"),
        ("Azure/Terraform-Provider-AzAPI", "azapi"),
        ("opentofu-provider-x.git", "x"),
        ("acme/acme-terraform-provider", "acme"),
        ("terraform-provider-owner/tools", None),
        ("hashicorp/terraform", None),
    ],
)
def test_a_provider_is_named_by_its_repository(repository, name):
    assert provider_name(repository) == name


@pytest.mark.parametrize(
    ("resource_type", "provider", "expected"),
    [
        ("google_project", "google-beta", True),
        ("external", "external", True),
        ("newrelic_alert", "new-relic", True),
        ("azuread_user", "azurerm", False),
        ("awscc_s3_bucket", "aws", False),
        ("aws_s3_bucket", "awscc", False),
    ],
)
def test_a_type_carries_its_providers_name(resource_type, provider, expected):
    assert named_after(resource_type, provider) is expected
