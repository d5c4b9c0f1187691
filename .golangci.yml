version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, exhaustive, forbidigo, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: \.Unseal$
          msg: only the code that draws and sends private replies may open a secret
    depguard:
      # Each package imports only those above it in docs/architecture.md. bot/layers_test.go holds the order among features.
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
            - pkg: stonetop-bot/bot/features
        picture:
          files: ["**/bot/picture/**"]
          deny:
            - pkg: stonetop-bot/bot/card
            - pkg: stonetop-bot/bot/command
        command:
          files: ["**/bot/command/**"]
          deny:
            - pkg: stonetop-bot/bot/form
            - pkg: stonetop-bot/bot/discord
            - pkg: stonetop-bot/bot/features
        form:
          files: ["**/bot/form/**"]
          deny:
            - pkg: stonetop-bot/bot/discord
            - pkg: stonetop-bot/bot/features
        features:
          files: ["**/bot/features/**", "!$test"]
          deny:
            - pkg: github.com/bwmarrin/discordgo
            - pkg: stonetop-bot/bot/discord
            - pkg: stonetop-bot/bot/sandbox
        sandbox:
          files: ["**/bot/sandbox/**", "!$test"]
          deny:
            - pkg: stonetop-bot/
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [revive, staticcheck], path: "rules/.*_test.go", text: "dot import"}
      - {linters: [forbidigo], path: "bot/(card|command|form)/|_test.go"}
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
