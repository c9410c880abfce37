# Tests on three systems, and attaches the command and the libraries to the release of each `v` tag.
# This has been checked with actionlint, and has not been run.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --workspace --locked

  build:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        # What is built on an older Linux also runs on a newer one.
        system: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the command and the libraries
        run: |
          # A designer's Windows may lack Microsoft's C runtime, so the command carries its own.
          flags=
          [[ $RUNNER_OS != Windows ]] || flags=-Ctarget-feature=+crt-static
          RUSTFLAGS=$flags cargo build --release --locked --package cardpress
          cargo build --release --locked --package cardpress-ffi
      - name: Pack them
        run: |
          name=cardpress-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH
          mkdir -p "$name/lib" dist
          cp README.md LICENSE runtime/ffi/include/cardpress.h "$name"
          cp -r docs tools/compiler/licenses "$name"
          find target/release -maxdepth 1 -type f \( -name cardpress -o -name cardpress.exe \) -exec cp {} "$name" \;
          find target/release -maxdepth 1 -type f -name '*cardpress_ffi.*' ! -name '*.d' ! -name '*.pdb' -exec cp {} "$name/lib" \;
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  web:
    if: github.ref_type == 'tag'
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: brew install binaryen
      - run: runtime/web/build && mkdir dist && npm pack ./runtime/web --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  release:
    needs: [test, build, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
