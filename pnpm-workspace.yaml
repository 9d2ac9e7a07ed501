packages:
  - apps/*
  - packages/*
# Nothing that we depend on needs an install script, so none runs.
onlyBuiltDependencies: []
ignoredBuiltDependencies:
  - esbuild
overrides:
  light-my-request>cookie: ^1
