"""A directory in which Terraform drives the lab's provider, and the steps that a scenario can take there."""

import json
import re
import shlex
import shutil
import subprocess

from tests.lab.tools import BUILT, OLD_TERRAFORM, find

ADDRESS = "lab_thing.main"
_REQUIRED = 'terraform {\n  required_providers {\n    lab = { source = "example.com/acme/lab" }\n  }\n}\n'
# With no other installation method listed, Terraform has nowhere to download from. The path is relative, since
# Terraform prints it.
_CLI_CONFIG = 'provider_installation {\n  dev_overrides {\n    "example.com/acme/lab" = "plugins"\n  }\n}\n'


class Workspace:
    def __init__(self, directory, tool, case, plugins=BUILT):
        self.directory, self.tool, self.case, self.plugins = directory, tool, case, plugins
        self.release = "buggy"

    def restart(self, release):
        """Starts again with nothing created, and stops just before the bug would show."""
        shutil.rmtree(self.directory, ignore_errors=True)
        (self.directory / "api").mkdir(parents=True)
        self.use_plugins(self.plugins)
        self.release = release
        scenario = self.case.scenario
        self.write({"main.tf": scenario.config, **scenario.files})
        if self.tool == OLD_TERRAFORM:  # it has no development overrides
            self.write({"cli.tfrc": ""})
            self.terraform("init", "-plugin-dir=plugins/")
        else:
            self.write({"cli.tfrc": _CLI_CONFIG, "versions.tf": _REQUIRED})
        if self.case.way == "update":
            self.edit(self.case.bug.also_after)
            self.apply()
            self.write({"main.tf": scenario.config})
        self.take(scenario.before)

    def use_plugins(self, plugins):
        (self.directory / "plugins").unlink(missing_ok=True)
        (self.directory / "plugins").symlink_to(plugins)

    def copy(self, name):
        twin = Workspace(self.directory.with_name(name), self.tool, self.case)
        shutil.copytree(self.directory, twin.directory, symlinks=True)
        return twin

    def take(self, steps):
        """`apply fails: TEXT` calls `apply_fails(TEXT)`."""
        for step in steps:
            ((name, *arguments),) = step.items() if isinstance(step, dict) else [(step,)]
            getattr(self, name.replace(" ", "_"))(*arguments)

    # Steps

    def use_release(self, release):
        self.release = release

    def on_previous_release(self, steps):
        current, self.release = self.release, "previous"
        self.take(steps)
        self.release = current

    def write(self, files):
        for name, text in files.items():
            (self.directory / name).write_text(text)

    def edit(self, replacements):
        file = self.directory / "main.tf"
        for old, new in replacements.items():
            assert old in file.read_text()
            file.write_text(file.read_text().replace(old, new))

    def apply(self, flags=""):
        output = self.terraform("apply", "-auto-approve", *shlex.split(flags))
        assert self.case.scenario.replaces or not _destroys(output), output

    def apply_destroys(self, flags=""):
        assert _destroys(self.terraform("apply", "-auto-approve", *shlex.split(flags), status=None))

    def apply_fails(self, text):
        assert_shows(self.terraform("apply", "-auto-approve", status=1), text)

    def plan_shows(self, text):
        assert_shows(self.terraform("plan"), text)

    def plan_fails(self, text):
        assert_shows(self.terraform("plan", status=1), text)

    def plan_is_empty(self):
        self.terraform("plan", "-detailed-exitcode")

    def untaint(self):
        self.terraform("untaint", ADDRESS)

    def untaint_if_tainted(self):
        if self.status() == "tainted":
            self.untaint()

    def import_object(self):
        self.terraform("import", ADDRESS, "main")

    def back_up_state(self):
        self.write({"backup.tfstate": self.terraform("state pull")})
        assert '"lab_thing"' in (self.directory / "backup.tfstate").read_text()

    def restore_state(self):
        shutil.copy(self.directory / "backup.tfstate", self.directory / "terraform.tfstate")

    def remove_from_state(self):
        self.terraform("state rm", ADDRESS)

    def set_schema_version(self, version):
        state = (self.directory / "terraform.tfstate").read_text()
        self.write({"terraform.tfstate": re.sub(r'("schema_version": ?)\d+', rf"\g<1>{version}", state)})

    def state_has(self, fields):
        resources = json.loads(self.terraform("show", "-json"))["values"]["root_module"]["resources"]
        values = next(one["values"] for one in resources if one["address"] == ADDRESS)
        assert {name: values[name] for name in fields} == fields

    def api_has(self, fields):
        stored = self.remote()
        assert {name: stored.get(name) for name in fields} == fields

    def api_gets(self, fields):
        """Someone else changes the object."""
        self.write({"api/main.json": json.dumps({"Object": self.remote() | fields})})

    def api_loses_it(self):
        (self.directory / "api/main.json").unlink()

    # Observations

    def show_the_bug(self):
        match self.case.bug.seen_in:
            case "apply":
                return self.terraform("apply", "-auto-approve", status=1)
            case "crash":  # OpenTofu prints the stack trace only in its log
                logging = {"TF_LOG_PROVIDER": "ERROR"} if self.tool == "tofu" else {}
                return self.terraform("apply", "-auto-approve", status=1, **logging)
            case "plan":
                for _ in range(2):  # a diff that one more apply clears is not perpetual
                    self.terraform("apply", "-auto-approve")
                return self.terraform("plan", "-detailed-exitcode", status=2)
            case "first plan":
                return self.terraform("plan", "-detailed-exitcode", status=2)
            case "failed plan":
                return self.terraform("plan", status=1)
            case "show":
                return self.terraform("show", "-json", status=1)
            case "log":
                return self.terraform("apply", "-auto-approve", TF_LOG_CORE="WARN")
            case "state":
                self.apply()
                return self.terraform("show")
            case "test" | "import test":
                return self.acceptance_test(status=None)  # 1 for a failure, 2 for a panic

    def remote(self):
        file = self.directory / "api/main.json"
        return json.loads(file.read_text())["Object"] if file.exists() else None

    def instance(self):
        file = self.directory / "terraform.tfstate"
        resources = json.loads(file.read_text() or "{}").get("resources", []) if file.exists() else []
        named = (one for one in resources if f"{one['type']}.{one['name']}" == ADDRESS)
        return next((instance for one in named for instance in one["instances"]), None)

    def status(self):
        instance = self.instance()
        return instance.get("status", "saved") if instance else "absent"

    def terraform(self, command, *arguments, status=0, **environment):
        return self._run([find(self.tool), *command.split(), "-no-color", *arguments], status, environment)

    def acceptance_test(self, status):
        environment = {
            "LAB_CONFIG": _REQUIRED + (self.directory / "main.tf").read_text(),
            "LAB_IMPORT": "1" if self.case.bug.seen_in == "import test" else "",
            "TF_ACC": "1",
            "TF_ACC_TERRAFORM_PATH": find(self.tool),
            "TF_ACC_PROVIDER_HOST": "example.com",
            "TF_ACC_PROVIDER_NAMESPACE": "acme",
            "TF_ACC_TEMP_DIR": str(self.directory),
        }
        # The harness serves the provider itself.
        self.write({"cli.tfrc": "provider_installation {}\n"})
        return self._run([self.plugins / f"{self.case.sdk}.test", "-test.v"], status, environment)

    def _run(self, command, status, extra):
        environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(self.directory),
            "CHECKPOINT_DISABLE": "1",
            "TF_CLI_CONFIG_FILE": str(self.directory / "cli.tfrc"),
            "TF_INPUT": "0",
            "TF_DISABLE_PLUGIN_TLS": "1",  # saves a key pair at each start of the provider
            "GOGC": "off",  # the processes are short
            "LAB_API": str(self.directory / "api"),
            "LAB_SCENARIO": self.case.scenario.name,
            "LAB_BUILD": self.case.build,
            "LAB_RELEASE": self.release,
        }
        done = subprocess.run(
            command,
            cwd=self.directory,
            env=environment | extra,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        assert status in (None, done.returncode), f"{command[1]} exited with {done.returncode}:\n{done.stdout}"
        return done.stdout


def assert_shows(output, text):
    """Terraform wraps and aligns its output, so runs of white space count as one."""
    assert " ".join(text.split()) in " ".join(output.split()), f"expected {text!r} in:\n{output}"


def _destroys(output):
    return f"{ADDRESS}: Destruction complete" in output
