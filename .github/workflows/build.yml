name: Test and build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Run every check
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: bash .ci/test
      - name: Build
        run: uv run --locked --group freeze pyinstaller --noconfirm .ci/lrviz.spec
      - name: Try the build
        run: dist/lrviz/lrviz export assets/samples/engel.csv -o dist/check.png
      - name: Pack it, keeping its modes and links
        run: tar -czf "lrviz-${RUNNER_OS}.tar.gz" -C dist lrviz
      - uses: actions/upload-artifact@v4
        with:
          name: lrviz-${{ runner.os }}
          path: lrviz-*.tar.gz
