# Each provider in testdata/ works with its `config`. The trials, which each template holds, start from there.
framework:
  sdk: framework
  config: |
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      color = "red"
      public = true
      locked = true
      description = "Reports"
      owner = "data"
      region = "north"
      zone = "west"
      script = "run"
      aliases = ["www"]
      tags = ["blue"]
      settings = { mode = "fast" }
      # more
    }
sdkv2:
  sdk: sdkv2
  config: |
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      color = "red"
      region = "north"
      zone = "west"
      script = "run"
      settings { mode = "fast" }
      # more
    }
constructor:
  sdk: framework
  config: |
    resource "terraform_data" "names" {
      input = "www"
    }
    resource "lab_thing" "main" {
      name = "main"
      tier = "gold"
      color = "red"
      description = "Reports"
      owner = "data"
      region = "north"
      aliases = ["www"]
    }
