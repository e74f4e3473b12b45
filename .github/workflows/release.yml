# Builds the SDK and both engine packages for every platform. A tag also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: ubuntu-24.04
            platforms: linux-x86_64
          - runner: ubuntu-24.04
            platforms: android-aarch64,android-arm,android-x86_64
          - runner: ubuntu-24.04-arm
            platforms: linux-aarch64
          - runner: windows-2022
            platforms: windows-x86_64
          - runner: macos-15
            platforms: macos-aarch64,macos-x86_64,ios-aarch64
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - name: Check the golden hash on this machine
        run: cargo test --release --locked --package wayfold --test determinism golden
      - run: cargo xtask dist --build-only --platforms "${{ matrix.platforms }}"
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ strategy.job-index }}
          path: target/dist
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          path: target/dist
          merge-multiple: true
      - run: cargo xtask dist --pack-only
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
