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
        # A feature imports only the features before it.
        before-option:
          files: ["**/features/{game}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/option}]
        before-widget:
          files: ["**/features/{game,option}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/widget}]
        before-reveal:
          files: ["**/features/{game,option,widget}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/reveal}]
        before-loyalty:
          files: ["**/features/{game,option,widget,reveal}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/loyalty}]
        before-action:
          files: ["**/features/{game,option,widget,reveal,loyalty}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/action}]
        before-fight:
          files: ["**/features/{game,option,widget,reveal,loyalty,action}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/fight}]
        before-builder:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/builder}]
        before-follower:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/follower}]
        before-monster:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/monster}]
        before-npc:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower,monster}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/npc}]
        before-convert:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower,monster,npc}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/convert}]
        before-importer:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower,monster,npc,convert}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/importer}]
        before-campaign:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower,monster,npc,convert,importer}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/campaign}]
        before-history:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower,monster,npc,convert,importer,campaign}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/history}]
        before-session:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower,monster,npc,convert,importer,campaign,history}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/session}]
        before-reference:
          files: ["**/features/{game,option,widget,reveal,loyalty,action,fight,builder,follower,monster,npc,convert,importer,campaign,history,session}/*.go", "!$test"]
          deny: [{pkg: stonetop-bot/bot/features/reference}]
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
