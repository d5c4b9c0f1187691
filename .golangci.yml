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
        sandbox:
          files: ["**/bot/sandbox/**", "!$test"]
          deny:
            - pkg: stonetop-bot/
        # Generated from the table of features in docs/architecture.md, by UPDATE=1 go test ./bot
        before-option:
          files: ["**/features/{game}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/option]
        before-widget:
          files: ["**/features/{game,option}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/widget]
        before-tables:
          files: ["**/features/{game,option,widget}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/tables]
        before-reveal:
          files: ["**/features/{game,option,widget,tables}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/reveal]
        before-result:
          files: ["**/features/{game,option,widget,tables,reveal}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/result]
        before-loyalty:
          files: ["**/features/{game,option,widget,tables,reveal,result}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/loyalty]
        before-harm:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/harm]
        before-action:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/action]
        before-track:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/track]
        before-voice:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/voice]
        before-moves:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/moves]
        before-fight:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/fight]
        before-builder:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/builder]
        before-party:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/party]
        before-follower:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/follower]
        before-character:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/character]
        before-monster:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/monster]
        before-threat:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/threat]
        before-npc:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/npc]
        before-village:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/village]
        before-convert:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc,village}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/convert]
        before-importer:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc,village,convert}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/importer]
        before-campaign:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc,village,convert,importer}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/campaign]
        before-history:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc,village,convert,importer,campaign}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/history]
        before-session:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc,village,convert,importer,campaign,history}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/session]
        before-home:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc,village,convert,importer,campaign,history,session}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/home]
        before-reference:
          files: ["**/features/{game,option,widget,tables,reveal,result,loyalty,harm,action,track,voice,moves,fight,builder,party,follower,character,monster,threat,npc,village,convert,importer,campaign,history,session,home}/*", "!$test"]
          deny: [pkg: stonetop-bot/bot/features/reference]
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
