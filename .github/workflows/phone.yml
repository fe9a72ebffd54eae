# Publishes the phone build. In a fork, allow Actions, and choose "GitHub Actions" under Settings, Pages, Source.
name: Phone

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # With the same compiled libraries, phones need not fetch them again at an update.
      - uses: actions/cache@v5
        with:
          path: ~/.cache/card-companion
          key: phone-${{ hashFiles('companion/phone/**') }}
          restore-keys: phone-
      - run: python scripts/run.py phone "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
