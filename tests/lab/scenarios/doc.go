// Package scenarios holds one bug a file: the trials in a YAML comment, then the bug and its fix. See docs/lab.md.
package scenarios
