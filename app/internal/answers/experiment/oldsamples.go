package experiment

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"sync"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// oldSamples hands out the samples that release 1 stored. Their keys name no item, so each goes to the item whose
// stored answer has it, or else to the first that asks. Nothing is paid for twice, and no second item gets one.
type oldSamples struct {
	workspace *store.Store

	mu sync.Mutex
	// users has the answers of release 1 by the replies in them. It is read when the first old sample is met.
	users  map[replyMark][]*oldAnswer
	labels items.Labels
}

type checksum = [sha256.Size]byte

// replyMark stands in for a reply's key, which the steps of release 1 lack.
type replyMark struct {
	repeat       int
	text         checksum
	milliseconds int64
	inputTokens  int
}

func markOf(r model.Reply, repeat int) replyMark {
	return replyMark{
		repeat:       repeat,
		text:         sha256.Sum256([]byte(r.Text)),
		milliseconds: r.Milliseconds,
		inputTokens:  r.InputTokens,
	}
}

type oldAnswer struct {
	id, item string
	seed     uint64
	// image is a digest of the item's image, once that was needed.
	image *checksum
}

func newOldSamples(workspace *store.Store) *oldSamples { return &oldSamples{workspace: workspace} }

// claim reports whether a job may have the sample that is stored under the common key of its request.
func (o *oldSamples) claim(
	ctx context.Context, j job, request model.Request, keys replyKeys, sample model.Reply,
) (bool, error) {
	// Release 1 had a seed only in settings with examples. Any other seed asks for new samples.
	if j.setting.Shots == 0 && j.setting.Seed != 0 {
		return false, nil
	}
	taken, err := o.usedByAnother(j, request, sample)
	if err != nil || taken {
		return false, err
	}

	owner, err := o.ownerOf(ctx, keys)
	return owner == keys.own, err
}

// ownerOf returns the own key of the first that asked for a sample, in this program or another.
// That is stored among the replies, where the first write to a key stands and a merge carries it along.
func (o *oldSamples) ownerOf(ctx context.Context, keys replyKeys) (string, error) {
	asking, _ := json.Marshal(keys.own) // a text always encodes
	claim := store.Reply{Key: "owner of " + keys.common, Data: asking}
	err := retryWrite(ctx, func() error { return o.workspace.Commit([]store.Reply{claim}, nil) })
	if err != nil {
		return "", err
	}

	stored, err := o.workspace.Reply(claim.Key)
	if err != nil {
		return "", err
	}
	var owner string
	err = json.Unmarshal(stored, &owner)
	return owner, err
}

// usedByAnother reports whether release 1 made the sample part of an answer to another item, or under another seed.
func (o *oldSamples) usedByAnother(j job, request model.Request, sample model.Reply) (bool, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.users == nil {
		if err := o.load(); err != nil {
			return false, err
		}
	}

	image := sha256.Sum256(request.Question.Image)
	for _, user := range o.users[markOf(sample, j.repeat)] {
		if user.item == j.item.ID && user.seed == j.setting.Seed {
			continue
		}
		if request.Question.Image == nil {
			return true, nil
		}

		// Short replies are often alike. One to another image came from another call.
		shown, err := o.imageOf(user)
		if err != nil {
			return false, err
		}
		if shown == image {
			return true, nil
		}
	}
	return false, nil
}

func (o *oldSamples) load() error {
	settings, err := answers.LoadSettings(o.workspace)
	if err != nil {
		return err
	}
	o.labels, err = items.LoadLabels(o.workspace)
	if err != nil {
		return err
	}

	users := map[replyMark][]*oldAnswer{}
	for trail, err := range o.workspace.Trails("") {
		if err != nil {
			return err
		}
		if trail.Origin != answers.InRun || trail.Outcome == score.Failed {
			continue
		}
		steps, err := answers.StepsOfTrail(trail)
		if err != nil {
			return err
		}

		user := &oldAnswer{id: trail.ID, item: trail.Item, seed: settings[trail.Setting].Seed}
		for _, step := range steps {
			if step.Reply != nil && step.Reply.Key == "" {
				mark := markOf(*step.Reply, trail.Repeat)
				users[mark] = append(users[mark], user)
			}
		}
	}
	o.users = users
	return nil
}

func (o *oldSamples) imageOf(user *oldAnswer) (checksum, error) {
	if user.image != nil {
		return *user.image, nil
	}

	a, err := o.workspace.Answer(user.id)
	if err != nil {
		return checksum{}, err
	}
	var image []byte
	if item, status := o.labels.ItemOf(a); status != items.Unknown {
		item, err = o.workspace.WithImage(item)
		if err != nil {
			return checksum{}, err
		}
		image = item.Question().Image
	}

	user.image = new(sha256.Sum256(image))
	return *user.image, nil
}
