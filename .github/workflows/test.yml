# The checks that need only Rust and git. `.ci/run` has the rest.
name: test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: cargo fmt --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo clippy --locked --no-default-features -- -D warnings
      - name: Lint the generated Rust
        working-directory: generated/rust
        run: cargo fmt --check && cargo clippy --all-targets --all-features -- -D warnings
      - name: Lint the shell scripts
        run: git grep --files-with-matches -z '^#!/usr/bin/env bash' -- ':!generated' | xargs -0 shellcheck --external-sources
      - run: cargo run --locked -- generate --check
      - run: cargo test --locked
