import pytest

from bot.terraform.syntax.constants import attribute_named_by


@pytest.mark.parametrize(
    ("constant", "name"),
    [("names.AttrKMSKeyIDs", "kms_key_ids"), ("names.AttrS3Bucket", "s3_bucket"), ("fieldName", None)],
)
def test_a_shared_constant_names_its_attribute(constant, name):
    assert attribute_named_by(constant) == name
