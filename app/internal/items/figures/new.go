package figures

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

// NewFigure asks for a figure that a person makes by hand.
type NewFigure struct {
	// Name may be "" if there is a picture, whose stem it then is.
	Set, Name string
	// Picture is the path of one to place the pieces over, or "" for an empty board.
	Picture string
}

// Check reports what is wrong with the request, short of reading the picture.
func (n NewFigure) Check() error {
	isNameless := n.Name == "" && n.Picture == ""
	if isNameless || strings.Contains(n.Name, "/") {
		return errors.New("give the figure a name, without a slash")
	}
	if err := items.CheckSet(n.Set); err != nil {
		return err
	}
	if n.Picture == "" {
		return nil
	}

	if info, err := os.Stat(n.Picture); err != nil || info.IsDir() {
		return fmt.Errorf("there is no picture at %s", n.Picture)
	}
	return nil
}

// Add stores the figure.
func (n NewFigure) Add(s *store.Store, author string, at time.Time) (store.Receipt, error) {
	if err := n.Check(); err != nil {
		return store.Receipt{}, err
	}

	var figure store.Incoming
	if n.Picture != "" {
		read, err := readByHand(n.Picture)
		if err != nil {
			return store.Receipt{}, err
		}
		figure = read[0]
	}
	figure.Name = cmp.Or(n.Name, figure.Name)

	receipts, err := s.Import(n.Set, []store.Incoming{figure}, author, at)
	if err != nil {
		return store.Receipt{}, err
	}
	return receipts[0], nil
}
