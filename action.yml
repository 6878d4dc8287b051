name: tf-triage
description: Diagnoses Terraform provider errors in issues, labels duplicates, lints pull requests, and explains failed test runs.
branding:
  icon: search
  color: purple

inputs:
  fail-on-flaws:
    description: With `true`, a pull request that brings a flaw fails the job. Otherwise it only gets warnings.
    default: "false"
  log:
    description: >-
      Files that hold the output of `go test`, one path or pattern on each line. With this, the step only writes a
      report on them to the job summary.
    default: ""
  model-url:
    description: The base address of a Chat Completions API, whose model may then choose among the rules.
    default: ""
  model-name:
    description: That model's name.
    default: ""
  model-api-key:
    description: Its key, from a secret.
    default: ""
  model-daily-calls:
    description: The model is not asked once this many issues have changed in a day.
    default: "100"
  token:
    description: >-
      The workflow's token. It needs `issues: write` and `contents: read`; for a pull request only the second, and with
      `log` neither.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Check Python
      id: python
      shell: bash
      run: |
        if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
          echo "::error::tf-triage needs Python 3.11 or later as python3. Add actions/setup-python before this step."
          exit 1
        fi
        # A virtual environment fits only the interpreter that made it.
        python3 -I - "$GITHUB_ACTION_PATH/requirements-action.txt" >>"$GITHUB_OUTPUT" <<'PYTHON'
        import hashlib, pathlib, sys
        made_of = pathlib.Path(sys.argv[1]).read_bytes() + f"{sys.version} {sys.base_prefix}".encode()
        print(f"digest={hashlib.sha256(made_of).hexdigest()[:20]}")
        PYTHON

    - name: Restore the libraries
      id: libraries
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/tf-triage-venv
        key: tf-triage-venv-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.digest }}

    - name: Install the libraries
      if: steps.libraries.outputs.cache-hit != 'true'
      shell: bash
      run: |
        python3 -I -m venv "$RUNNER_TEMP/tf-triage-venv"
        "$RUNNER_TEMP/tf-triage-venv/bin/pip" install --quiet --disable-pip-version-check --no-deps \
          --no-compile --require-hashes --only-binary :all: --requirement "$GITHUB_ACTION_PATH/requirements-action.txt"

    # A cache never changes, so each run saves under a new key, and the newest is restored.
    - name: Restore the index
      if: inputs.log == '' && github.event_name != 'pull_request'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/tf-triage-cache
        key: tf-triage-index-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: tf-triage-index-

    - name: Run tf-triage
      id: triage
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        MODEL_URL: ${{ inputs.model-url }}
        MODEL_NAME: ${{ inputs.model-name }}
        MODEL_API_KEY: ${{ inputs.model-api-key }}
        MODEL_DAILY_CALLS: ${{ inputs.model-daily-calls }}
        TF_TRIAGE_LOG: ${{ inputs.log }}
        TF_TRIAGE_FAIL_ON_FLAWS: ${{ inputs.fail-on-flaws }}
        TF_TRIAGE_CACHE: ${{ runner.temp }}/tf-triage-cache
      # -P keeps the checked-out repository's own files off Python's path.
      run: PYTHONPATH="$GITHUB_ACTION_PATH" "$RUNNER_TEMP/tf-triage-venv/bin/python" -P -m bot.cli action

    # Only runs that no stranger can start write a cache. By now Python has compiled the modules in use.
    # GitHub disables the schedule of a quiet repository, so no step above may depend on either cache.
    - name: Save the libraries
      if: >-
        steps.libraries.outputs.cache-hit != 'true' && inputs.log == '' &&
        (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch')
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/tf-triage-venv
        key: tf-triage-venv-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.digest }}

    - name: Save the index
      if: >-
        !cancelled() && steps.triage.outcome != 'skipped' && inputs.log == '' &&
        (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch')
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/tf-triage-cache
        key: tf-triage-index-${{ github.run_id }}-${{ github.run_attempt }}
