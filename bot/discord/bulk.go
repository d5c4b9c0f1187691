package discord

import (
	"context"
	"slices"

	"golang.org/x/sync/semaphore"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

const (
	errBusy     = rules.Refusal("I'm busy, so I did nothing with that. Try again in a moment.")
	errStopping = rules.Refusal("I'm shutting down, so I did nothing with that. Try again when I'm back.")

	// transferRoom is how many bytes of files may be on their way in, and how many on their way out. It is more than one
	// server's two largest files, so that no server can take it all.
	transferRoom = 2*rules.MaxUploadBytes + 4<<20
)

// bulk bounds the memory of requests that hold a file or a whole campaign. They take turns at the work itself, and
// nobody has the turn while a file crosses the network.
type bulk struct {
	turn *semaphore.Weighted
	// uploads bounds the bulky requests that come with a file, and others the rest.
	uploads, others *quota
	// incoming and outgoing count the bytes of files.
	incoming, outgoing *semaphore.Weighted

	// closing ends when the bot is stopping, and waits no longer for a file or a turn.
	closing context.Context
	close   context.CancelFunc
}

func newBulk() *bulk {
	b := &bulk{
		turn: semaphore.NewWeighted(1), uploads: newQuota(2, 16), others: newQuota(2, 16),
		incoming: semaphore.NewWeighted(transferRoom), outgoing: semaphore.NewWeighted(transferRoom),
	}
	b.closing, b.close = context.WithCancel(context.Background())
	return b
}

// job is one request's use of bulk. It is the router's way to Discord, so a file takes room only if the router asks for it.
type job struct {
	*exchange
	hasTurn bool
	// releases give back what the job holds.
	releases []func()
}

func (x *exchange) newJob() *job { return &job{exchange: x} }

// handle asks the router. Afterwards the job holds only what it takes to send the reply's files.
func (j *job) handle(ctx context.Context) command.Reply {
	isBulky := j.req.Kind != command.Completing && slices.Contains(j.Bulky, j.req.RouteName())
	if isBulky && len(j.in.Data.Resolved.Attachments) == 0 {
		if err := j.queueForTurn(); err != nil {
			return j.notice(card.Text(err.Error()))
		}
	}
	reply := j.Router.Handle(ctx, j, j.req)
	if j.hasTurn {
		j.swapTurnForRoom(ctx, reply)
	} else {
		j.finish()
	}
	return reply
}

// Parent returns a channel's category.
func (j *job) Parent(ctx context.Context, channel rules.ChannelID) (rules.ChannelID, error) {
	found, err := j.rest.place(ctx, channel)
	return found.Parent, err
}

// Download fetches the attachments, and then waits for the turn to read them.
func (j *job) Download(ctx context.Context, links []string) (files [][]byte, err error) {
	if err := j.join(j.bulk.uploads); err != nil {
		return nil, err
	}
	if err := j.reserve(j.bulk.closing, j.bulk.incoming, j.in.uploadBytes()); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(j.bulk.closing, cancel)()
	for _, link := range links {
		data, err := j.rest.download(ctx, link)
		switch {
		case err != nil && j.bulk.closing.Err() != nil:
			return nil, errStopping
		case err != nil:
			return nil, err
		}
		files = append(files, data)
	}
	return files, j.awaitTurn()
}

func (j *job) queueForTurn() error {
	if err := j.join(j.bulk.others); err != nil {
		return err
	}
	return j.awaitTurn()
}

func (j *job) join(queue *quota) error {
	release, ok := queue.take(j.req.Server)
	if !ok {
		return errBusy
	}
	j.releases = append(j.releases, release)
	return nil
}

func (j *job) reserve(ctx context.Context, room *semaphore.Weighted, bytes int) error {
	size := int64(min(bytes, transferRoom))
	if err := room.Acquire(ctx, size); err != nil {
		return errStopping
	}
	j.releases = append(j.releases, func() { room.Release(size) })
	return nil
}

func (j *job) awaitTurn() error {
	if err := j.bulk.turn.Acquire(j.bulk.closing, 1); err != nil {
		return errStopping
	}
	j.hasTurn = true
	return nil
}

func (j *job) swapTurnForRoom(ctx context.Context, reply command.Reply) {
	bytes := fileBytes(reply.Card)
	for _, followUp := range reply.FollowUps {
		bytes += fileBytes(followUp.Card)
	}
	if bytes == 0 {
		j.finish()
		return
	}
	_ = j.reserve(ctx, j.bulk.outgoing, bytes) // fails only once nothing can be sent any more
	j.endTurn()
}

func (j *job) endTurn() {
	if j.hasTurn {
		j.hasTurn = false
		j.bulk.turn.Release(1)
	}
}

// finish gives back all that the job holds.
func (j *job) finish() {
	j.endTurn()
	for _, release := range j.releases {
		release()
	}
	j.releases = nil
}
