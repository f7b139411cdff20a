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

  package:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: rustup target add x86_64-pc-windows-msvc
      - run: cargo xtask package --target x86_64-unknown-linux-gnu --target x86_64-pc-windows-msvc
      - uses: actions/upload-artifact@v4
        with:
          name: ZombieOptimize
          path: target/package-unreal/*.zip*
          if-no-files-found: error
