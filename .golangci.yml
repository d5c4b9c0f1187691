version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, exhaustive, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    depguard:
      # Each package imports only those above it in docs/architecture.md.
      rules:
        rules:
          files: ["**/rules/**", "!$test"]
          deny:
            - pkg: stonetop-bot/store
            - pkg: stonetop-bot/bot
            - pkg: github.com/bwmarrin/discordgo
        store:
          files: ["**/store/**", "!$test"]
          deny:
            - pkg: stonetop-bot/bot
            - pkg: github.com/bwmarrin/discordgo
        bbolt:
          files: ["!**/store/**"]
          deny:
            - pkg: go.etcd.io/bbolt
        card:
          files: ["**/bot/card/**"]
          deny:
            - pkg: stonetop-bot/store
            - pkg: stonetop-bot/bot/command
            - pkg: stonetop-bot/bot/form
            - pkg: stonetop-bot/bot/discord
        command:
          files: ["**/bot/command/**"]
          deny:
            - pkg: stonetop-bot/bot/form
            - pkg: stonetop-bot/bot/discord
        form:
          files: ["**/bot/form/**"]
          deny:
            - pkg: stonetop-bot/bot/discord
        features:
          files: ["**/bot/*.go", "!$test"]
          deny:
            - pkg: github.com/bwmarrin/discordgo
            - pkg: stonetop-bot/bot/sandbox
        sandbox:
          files: ["**/bot/sandbox/**", "!$test"]
          deny:
            - pkg: stonetop-bot/
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [stonetop-bot]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
run:
  allow-parallel-runners: true
