telemetry: off
extends:
  - recommended-strict
apis:
  belfry:
    root: openapi/openapi.json
