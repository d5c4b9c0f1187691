package main

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot"
)

// serveHealth answers GET /health with 200 while all is well, and 503 otherwise.
func serveHealth(address string, health func() bot.Health, log zerolog.Logger) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("health_address: %w", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		now := health()
		w.Header().Set("Content-Type", "application/json")
		if !now.OK() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_ = json.NewEncoder(w).Encode(now) // the caller may have hung up
	})
	server := &http.Server{Handler: routes, ReadTimeout: 5 * time.Second, WriteTimeout: 5 * time.Second, MaxHeaderBytes: 1 << 13}
	go server.Serve(listener) //nolint:errcheck // it ends only when stopped
	log.Info().Str("url", "http://"+listener.Addr().String()+"/health").Msg("reporting health")
	return func() { _ = server.Close() }, nil
}
