name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: mambaorg/micromamba:debian12-slim
      options: --user root --privileged # The tests install packages and make network namespaces.
    steps:
      - uses: actions/checkout@v7
      - run: scripts/install-toolchain # GCC 16, CMake 4.4 and Node.js 26.
      - run: .ci/run
