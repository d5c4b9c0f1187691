#!/usr/bin/env bash
# Builds an archive for each platform into dist/. The version is the first argument, or else git's.
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:-$(git describe --tags --always --dirty)}
rm -rf dist
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
	export GOOS=${platform%/*} GOARCH=${platform#*/} CGO_ENABLED=0
	name=stonetop-bot-$version-$GOOS-$GOARCH
	mkdir -p "dist/$name/deploy"
	go build -trimpath -ldflags "-s -w -X main.release=$version" -o "dist/$name/" ./cmd/stonetop-bot
	cp -R LICENSE ./*.md config.example.toml docs "dist/$name/"
	cp deploy/stonetop-bot.service "dist/$name/deploy/"
	if [ "$GOOS" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -C dist -czf "dist/$name.tar.gz" "$name"
	fi
	rm -r "dist/$name"
done
(cd dist && shasum -a 256 stonetop-bot-* >SHA256SUMS && cat SHA256SUMS)
