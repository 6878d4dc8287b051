// Package scenarios holds one bug a file: the trials in a YAML comment, then the bug and its fix. See docs/contributing/lab.md.
package scenarios
