name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo test --locked

  lint:
    runs-on: ubuntu-24.04
    # `.ci/run` installs its tools from Debian 12.
    container: rust:1-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      # The `scripts` step gets actionlint through it.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run rust_format clippy cpp_format cpp_tidy scripts

  # Each platform links its own. The oldest Ubuntu gives a program that runs on the most systems.
  zopt:
    strategy:
      matrix:
        os: [ubuntu-22.04, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo build --locked --release --package zopt
      - uses: actions/upload-artifact@v4
        with:
          name: zopt-${{ runner.os }}
          path: target/release/zopt${{ runner.os == 'Windows' && '.exe' || '' }}
          if-no-files-found: error

  package:
    needs: [test, lint, zopt]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: rustup target add x86_64-pc-windows-msvc
      - uses: actions/download-artifact@v4
        with:
          pattern: zopt-*
          path: target/zopt
          merge-multiple: true
      - run: >-
          cargo xtask package --target x86_64-unknown-linux-gnu --target x86_64-pc-windows-msvc
          --zopt target/zopt/zopt --zopt target/zopt/zopt.exe
      - uses: actions/upload-artifact@v4
        with:
          name: ZombieOptimize
          path: target/package-unreal/*.zip*
          if-no-files-found: error
