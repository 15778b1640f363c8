package model

import "context"

// Meter is told of every try of a call, since a try that gives no reply may be billed all the same.
type Meter interface {
	// Start returns once a try may be made. An error ends the call, which returns it. Otherwise End follows.
	Start(ctx context.Context) error
	End(Charge)
}

// Charge is what one try took.
type Charge struct {
	// Reply is the reply, if there was one. After a failure it has only the counts and cost that the service gave.
	Reply Reply
	// Failed is set if the try gave no reply.
	Failed bool
	// Unknown is set if the service may have billed a failed try without saying how much: the request went out, and
	// the time ran out, the call was cancelled or the connection broke.
	Unknown bool
}
