# Build from the top of the repository: docker build -f deploy/Dockerfile -t stonetop-bot .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=docker
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o /out/stonetop-bot ./cmd/stonetop-bot \
	&& mkdir -m 700 /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /out/data /data
COPY --from=build /out/stonetop-bot /stonetop-bot
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV TMPDIR=/data
ENTRYPOINT ["/stonetop-bot"]
