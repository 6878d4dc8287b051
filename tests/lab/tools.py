"""Finding Terraform, OpenTofu and Go, and building the provider."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

LAB = Path(__file__).parent
TOOLS = LAB.parents[1] / ".tools"
BUILT = TOOLS / "lab"

CURRENT = ("terraform", "tofu")
OLD_TERRAFORM = "terraform-0.12"
_NAMES = {"go": "Go 1.26 or later", "terraform": "Terraform", "tofu": "OpenTofu", OLD_TERRAFORM: "Terraform 0.12"}


def find(command):
    return shutil.which(command, path=os.pathsep.join([str(TOOLS / "bin"), os.environ.get("PATH", "")]))


def how_to_install(commands):
    wanted = ", ".join(f"{_NAMES[command]} (`{command}`)" for command in commands)
    return f"The lab needs {wanted}. Run .ci/install-lab, which needs micromamba, or put what is missing on PATH."


def version(command):
    """Such as "Terraform 1.15.5"."""
    environment = {"CHECKPOINT_DISABLE": "1", "TF_CLI_CONFIG_FILE": os.devnull}
    output = subprocess.check_output([find(command), "version"], env=environment, text=True)
    return output.splitlines()[0].replace(" v", " ")


def build():
    """Builds the provider and its acceptance tests. One worker compiles; the others find it done."""
    BUILT.mkdir(parents=True, exist_ok=True)
    with (BUILT / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        go("build", "-o", BUILT / "terraform-provider-lab", "./provider")
        go("test", "-vet=off", "-c", "-o", BUILT, "./harness/...")


def go(verb, *arguments, directory=LAB):
    command = [find("go"), verb, "-trimpath", "-buildvcs=false", *arguments]
    subprocess.run(command, cwd=directory, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
