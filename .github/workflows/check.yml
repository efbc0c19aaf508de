name: Check and bundle

on:
  push:
    branches: [main]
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
    timeout-minutes: 45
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
      - name: Bundle
        if: ${{ !cancelled() }}
        run: python tools/bundle.py
      - name: Pack, keeping the executable bits
        if: ${{ !cancelled() }}
        run: tar -czf bundle.tar.gz -C dist .
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: noughts-${{ runner.os }}-python-${{ matrix.python }}
          path: bundle.tar.gz
