pytest_plugins = ["tests.fake_github.fixtures", "tests.databases", "tests.running"]
