name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      # The long tests too, since paths differ most between systems.
      PYTEST_ADDOPTS: -m ''
      # Only the Linux runner can be counted on to draw, with the software OpenGL that start.py installs.
      DRAWN: video or render or idle_sheet or rating_strips or on_the_rig or test_projection or camera
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      # npm fetches the cast's clothes.
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Set up
        run: python tools/start.py setup
      # First, or each of the tests' processes would build the cast, the sets and the voices for itself.
      - name: Build the assets and a zip
        run: python tools/start.py package --platform any
      - name: All tests
        if: runner.os == 'Linux'
        run: python tools/start.py test -q -n auto --dist loadfile
      - name: The tests that draw nothing
        if: runner.os != 'Linux'
        run: python tools/start.py test -q -n auto --dist loadfile -k "not ($DRAWN)"
