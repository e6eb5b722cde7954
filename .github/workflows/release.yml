# Builds a wheel and a plain binary for each platform. For a tag, it attaches them to a draft
# release of this repository. It publishes to no package index.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Build the wheel
        run: |
          pip install 'maturin>=1.9,<2'
          options=(--release --strip --out dist --target "$TARGET")
          if [ "$RUNNER_OS" = Linux ]; then
            # Zig links against a C library older than the runner's.
            pip install ziglang
            options+=(--zig --compatibility manylinux2014)
          fi
          maturin build "${options[@]}"

      - name: Install it, and generate from an empty folder
        run: |
          pip install --no-index --find-links dist spvreg
          mkdir ../empty
          (cd ../empty && spvreg generate)
          diff -r ../empty/generated generated

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        # The wheel's name will not do, as it spells 0.2.0-rc.1 as 0.2.0rc1.
        run: test "v$(spvreg --version | cut -d ' ' -f 2)" = "$GITHUB_REF_NAME"

      - name: Pack the plain binary
        run: |
          mkdir packed "spvreg-$TARGET"
          if [ "$RUNNER_OS" = Windows ]; then
            cp LICENSE "target/$TARGET/release/spvreg.exe" "spvreg-$TARGET"
            python -m zipfile --create "packed/spvreg-$TARGET.zip" "spvreg-$TARGET"
          else
            cp LICENSE "target/$TARGET/release/spvreg" "spvreg-$TARGET"
            tar -czf "packed/spvreg-$TARGET.tar.gz" "spvreg-$TARGET"
          fi
          cp dist/*.whl packed

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: packed
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Attach the files to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum spvreg-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes spvreg-* SHA256SUMS
