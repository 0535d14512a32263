name: Platforms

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

jobs:
  everything:
    name: Every test and linter
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's packages, and the code meets the lints of this Rust.
    container: rust:1.95-bookworm
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - name: Install micromamba
        run: |
          curl -fsSL -o /usr/local/bin/micromamba \
            https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
          chmod +x /usr/local/bin/micromamba
      - run: rustup component add clippy rustfmt && git config --system --add safe.directory '*'
      # A container job runs as root in another user's HOME, and Firefox refuses to start there.
      - run: HOME=/root .ci/run

  platform:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Take the oldest Rust that Cargo.toml allows
        run: rustup default "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
      - run: cargo test --locked --lib --test library --test formats
      - run: scripts/release dist
      - name: Use the wheel
        run: |
          python -m pip install dist/*.whl pandas pytest scipy
          python -m pytest README.md docs/python.md docs/notebook.md
          nrooks stress tests/fixtures/solutions/right.py
          nrooks latin new --runs 20 --factor speed=10:15 --factor load=normal:50:5 -o study.csv
          nrooks latin extend study.csv --to 40 -o study.csv
          nrooks latin check study.csv
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [everything, platform]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          path: built
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # Each platform also built the source package.
          mkdir dist && cp --update=none built/*/* dist
          gh release create "$GITHUB_REF_NAME" --draft --notes "See CHANGELOG.md." dist/*

  playground:
    if: github.ref == 'refs/heads/main'
    needs: everything
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      # Pages takes a site as one tar file, in an artifact of this name.
      - run: cp docs/playground.html index.html && tar -cf artifact.tar ./index.html
      - uses: actions/upload-artifact@v7
        with:
          name: github-pages
          path: artifact.tar
      - id: deploy
        uses: actions/deploy-pages@v5
