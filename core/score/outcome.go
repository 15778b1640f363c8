package score

// Outcome says how an answer came to an end.
type Outcome string

// The outcomes.
const (
	// Answered is scored as it stands.
	Answered Outcome = "answered"
	// Unparseable means that no answer can be read from the reply. Its IoUs count 0.
	Unparseable Outcome = "unparseable"
	// Truncated is Unparseable where the provider says that the reply was cut off.
	Truncated Outcome = "truncated"
	// Refused is Unparseable where the provider says that it blocked the reply.
	Refused Outcome = "refused"
	// Timeout and GaveUp are a person's. The board counts as it was left, or as Unparseable if it is untouched.
	Timeout Outcome = "timeout"
	GaveUp  Outcome = "gave_up"
	// Failed means that the call itself failed. It has no score and enters no mean.
	Failed Outcome = "failed"
)
