# Builds the downloads. For a tag such as v0.3.0, it also puts them in a draft release.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: Build for ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: linux
            runner: ubuntu-24.04
            targets: x86_64-unknown-linux-musl
            tools: sudo apt-get update && sudo apt-get install -y musl-tools && cargo install --locked cargo-deb
          - system: windows
            runner: ubuntu-24.04
            targets: x86_64-pc-windows-gnu
            tools: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64 zip
          - system: macos
            runner: macos-15
            targets: aarch64-apple-darwin,x86_64-apple-darwin
    env:
      RUSTUP_TOOLCHAIN: '1.96.0'
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.targets }}
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - if: matrix.tools
        run: ${{ matrix.tools }}
      - run: packaging/build ${{ matrix.system }}
      - name: Try the program
        if: matrix.system != 'windows'
        run: |
          tar -xzf target/packages/*.tar.gz --strip-components=1
          ./wordhall find anagram listen | grep -x silent
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/packages/
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum wordhall* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes wordhall* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
