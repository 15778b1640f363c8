// Package web serves a study to browsers. It holds the routes, the recruiting and the page; the study's own rules,
// words and scorer are those that the window uses.
package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/net/netutil"
	"golang.org/x/time/rate"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// Limits, all far above what people do. The manual lists them.
const (
	mostConnections = 4096
	largestBody     = 1 << 20
	mostActs        = 2000
	// A request must arrive whole within requestTime.
	headerTime  = 10 * time.Second
	requestTime = 30 * time.Second
	replyTime   = 60 * time.Second
	idleTime    = 90 * time.Second
)

// Server serves one study until it is closed.
type Server struct {
	workspace *store.Store
	study     *study.Study
	options   Options
	now       func() time.Time

	visitors *visitors
	saver    *saver
	stimuli  *stimuli
	// enrolling is held from choosing a place until it is stored.
	enrolling sync.Mutex
	// These are shared by everyone, since no address is looked at.
	arrivals, consents, guesses *rate.Limiter

	http    *http.Server
	address Address
	release func()
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start freezes the study in the workspace, and listens.
func Start(workspace *store.Store, s *study.Study, options Options) (*Server, error) {
	server, err := newServer(workspace, s, options, time.Now)
	if err != nil {
		return nil, err
	}
	if err := server.listen(); err != nil {
		server.release()
		return nil, err
	}
	return server, nil
}

func newServer(workspace *store.Store, s *study.Study, options Options, now func() time.Time) (*Server, error) {
	if err := options.complete(s); err != nil {
		return nil, err
	}
	if err := s.CheckImages(); err != nil {
		return nil, err
	}
	release, isFree := claimServing(workspace, s.Protocol.Name)
	if !isFree {
		return nil, fmt.Errorf("another program is serving %s from this workspace", s.Protocol.Name)
	}

	return &Server{
		workspace: workspace,
		study:     s,
		options:   options,
		now:       now,
		visitors:  newVisitors(),
		saver:     newSaver(workspace),
		stimuli:   newStimuli(),
		arrivals:  rate.NewLimiter(200, 2000), // each is so many a second, after a burst of so many
		consents:  rate.NewLimiter(10, 1000),
		guesses:   rate.NewLimiter(1, 60),
		release:   release,
	}, nil
}

func (s *Server) listen() error {
	tlsConfig, err := s.options.tlsConfig()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", s.options.Listen)
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w", s.options.Listen, err)
	}
	if err := s.study.Keep(s.workspace, s.now()); err != nil {
		return errors.Join(err, listener.Close())
	}

	s.address = s.options.addressOf(listener.Addr().(*net.TCPAddr))
	if err := s.rememberServing(); err != nil {
		return errors.Join(err, listener.Close())
	}

	listener = netutil.LimitListener(listener, mostConnections)
	if tlsConfig != nil {
		listener = tls.NewListener(listener, tlsConfig)
	}
	s.http = &http.Server{
		Handler:           s.routes(),
		ReadHeaderTimeout: s.options.timeout(headerTime),
		ReadTimeout:       s.options.timeout(requestTime),
		WriteTimeout:      replyTime,
		IdleTimeout:       idleTime,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          log.New(io.Discard, "", 0), // its lines hold clients' addresses
	}

	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	s.running.Go(func() { s.saver.run(ctx) })
	s.running.Go(func() { s.cleanUp(ctx) })
	s.running.Go(func() {
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.options.Warn(fmt.Errorf("the server has stopped: %w", err))
		}
	})
	return nil
}

// Address says where the study is, and who can reach it.
func (s *Server) Address() Address { return s.address }

// Study returns the study that new participants get.
func (s *Server) Study() *study.Study { return s.study }

// Options returns those in force, with their defaults.
func (s *Server) Options() Options { return s.options }

// Close lets the requests under way finish. Participants' pages wait, and go on when the study is served again.
func (s *Server) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // what was not acknowledged is sent again
	}

	s.stop()
	s.running.Wait()
	defer s.release()
	return s.workspace.Scrub()
}

// cleanUp forgets idle sessions, and clears withdrawn people's traces once nobody would have to wait for it.
func (s *Server) cleanUp(ctx context.Context) {
	const idle, quiet = 15 * time.Minute, time.Minute
	ticker := time.NewTicker(quiet)
	defer ticker.Stop()

	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}

		lastHeard := s.visitors.forgetBefore(s.now().Add(-idle))
		if s.now().Sub(lastHeard) < quiet {
			continue
		}
		if err := s.workspace.Scrub(); err != nil {
			s.options.Warn(err)
		}
	}
}
