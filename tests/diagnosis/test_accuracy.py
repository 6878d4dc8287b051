from collections import defaultdict

import pytest

from tests.diagnosis.accuracy import CASES, read_cases, score

# By file and case: the figures that it is known to miss. Take a case out when it is put right.
KNOWN_MISSES = {
    "claims": {
        "written-block-planned-but-absent": "location",
    },
    "mixed": {
        "Juniper-apstra-1012": "cause helped",
        "Juniper-mist-10": "cause said-right helped",
        "aminueza-minio-585": "location cause answered helped",
        "conduktor-conduktor-16": "location",
        "digitalocean-digitalocean-1603": "location cause helped",
        "hashicorp-tfe-1973": "location cause helped",
        "honeycombio-honeycombio-263": "location",
        "mongodb-mongodbatlas-1498": "cause said-right helped",
        "terraform-routeros-routeros-254": "answered helped",
    },
    "reports": {
        "Mastercard-restapi-355": "cause said-right helped",
        "astronomer-astro-284": "cause helped",
        "hashicorp-google-14369": "cause said-right helped",
        "hashicorp-terraform-6169": "location answered helped",
        "microsoft-power-platform-1138": "location cause",
        "opentofu-opentofu-2415": "cause said-right helped",
        "pulumi-pulumi-terraform-bridge-3633": "cause answered helped",
    },
    "tracker": {
        "GoogleCloudPlatform-cloud-foundation-fabric-1176": "location",
        "akshaykarle-mongodbatlas-32": "answered helped",
        "aliyun-alicloud-1489": "cause said-right helped",
        "hashicorp-aws-29393": "location",
        "hashicorp-azurerm-13915": "cause helped",
        "oracle-oci-2237": "cause helped",
    },
    "written": {
        "written-false-not-sent": "answered helped",
        "written-french-steps": "answered helped",
        "written-german": "answered helped",
        "written-longer-version-is-other": "answered helped",
        "written-old-number-unset": "answered helped",
        "written-template-removal": "answered helped",
        "written-title-says-forever": "answered helped",
    },
}


@pytest.mark.parametrize("path", sorted(CASES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_only_the_known_cases_are_missed(path):
    figures = score(read_cases(path))
    figures.pop("sure", None)  # medium confidence is no miss
    misses = defaultdict(list)
    for figure, marks in figures.items():
        for id in (id for id, mark in marks.items() if not mark):
            misses[id].append(figure)
    assert {id: " ".join(missed) for id, missed in misses.items()} == KNOWN_MISSES.get(path.stem, {})
