name: Check, bundle and release

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]  # The oldest, and the newest.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - name: Check, with the real window and every way of installing
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Check
        if: runner.os != 'Linux'
        run: python tools/check.py --long
        env:
          PYTHONUTF8: "1"

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: python tools/bundle.py
      - name: Check that it runs
        run: dist/noughts/noughts audit net
      - name: Check that the tag is its version
        if: github.ref_type == 'tag'
        run: dist/noughts/noughts --version | tr -d '\r' | grep -Fx "noughts ${GITHUB_REF_NAME#v}"
      - name: Pack
        run: |
          name="noughts-$RUNNER_OS-$RUNNER_ARCH"
          case "$RUNNER_OS" in
            Windows) python -m zipfile -c "$name.zip" dist/noughts ;;
            macOS) ditto -c -k --keepParent dist/noughts.app "$name.zip" ;;
            Linux) tar -czf "$name.tar.gz" -C dist noughts ;;
          esac
      - uses: actions/upload-artifact@v7
        with:
          name: noughts-${{ runner.os }}
          path: noughts-${{ runner.os }}-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [check, bundle]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v7
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives to a release, which is made if there is none
        run: |
          awk '/^## / { section++; next } section == 1' CHANGELOG.md > notes.md
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md
          gh release upload "$GITHUB_REF_NAME" archives/* --clobber
