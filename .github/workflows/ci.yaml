name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: ["20", "lts/*"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: .ci/run
        env:
          # Ubuntu packages Chromium only as a snap, and the runner has Chrome.
          BELFRY_TEST_CHROMIUM: /usr/bin/google-chrome
      - run: npm audit --omit=dev

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: docker build -t belfry .
      - run: docker run -d --name belfry -p 127.0.0.1:8080:8080 belfry
      - name: It serves, keeps a schedule through a restart, and stops cleanly
        run: |
          get() { curl --fail --silent --show-error --retry 30 --retry-delay 1 --retry-all-errors "$@"; }
          get localhost:8080/readyz
          get localhost:8080/ | grep '<title>Belfry'
          auth="Authorization: Bearer $(docker exec belfry cat /data/admin.key)"
          curl --fail-with-body localhost:8080/v1/schedules -H "$auth" -d '{"name": "kept", "cron": "0 9 * * *"}'
          docker restart belfry
          get localhost:8080/v1/schedules/kept -H "$auth"
          docker exec belfry node /app/dist/cli/healthcheck.js
          docker stop belfry
          test "$(docker inspect --format '{{.State.ExitCode}}' belfry)" = 0
      - if: failure()
        run: docker logs belfry
