# Checked with actionlint. It has never run.
name: Test and package

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  system:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that the locked Qt runs on, since a bundle needs a glibc as recent as its builder's.
        os: [ubuntu-22.04, windows-latest, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y debootstrap debian-archive-keyring libegl1 libgl1 libfontconfig1 libglib2.0-0 \
            libdbus-1-3 libcups2 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
          python packaging/run.py lint
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/run.py test
      - run: python packaging/run.py package
      - if: runner.os == 'Linux'
        run: sudo "$(command -v python)" packaging/run.py prove
      - if: runner.os == 'Windows'
        run: python packaging/run.py prove
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.exe
            dist/*.deb
            dist/*.tar.xz
            dist/*.dmg
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: system
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
