package card

import "slices"

// With returns the card with more buttons.
func (c Card) With(buttons ...Button) Card {
	c.Buttons = append(slices.Clip(c.Buttons), buttons...)
	return c
}

// WithRow gives the card one row of buttons: the likeliest, and then More, which leads to the same card with all of them.
// It takes the zero Button for More once the card is unfolded.
func (c Card) WithRow(likeliest, rest []Button, more Button) Card {
	likeliest, rest = Usable(likeliest), Usable(rest)
	if fit := rowSize - 1; len(likeliest) > fit {
		likeliest, rest = likeliest[:fit], append(likeliest[fit:], rest...)
	}
	return c.WithRows(likeliest, rest, more)
}

// WithRows is WithRow for a card that must show all of its likeliest buttons, however many rows they take.
func (c Card) WithRows(likeliest, rest []Button, more Button) Card {
	if more.ID == "" || len(Usable(rest)) <= 1 { // More would take the one button's place
		return c.With(likeliest...).With(rest...)
	}
	return c.With(likeliest...).With(more)
}

// From marks each of the card's controls that has no mark yet, as Button.From does.
func (c Card) From(redraw Button) Card {
	return c.mapIDs(func(id string) string {
		if own, screen := SplitID(id); screen != "" || own == redraw.ID {
			return id
		}
		return markID(id, redraw.ID, idSize)
	})
}

// Unmarked undoes From.
func (c Card) Unmarked() Card {
	return c.mapIDs(func(id string) string {
		own, _ := SplitID(id)
		return own
	})
}

func (c Card) mapIDs(change func(id string) string) Card {
	c.Buttons, c.Menus = slices.Clone(c.Buttons), slices.Clone(c.Menus)
	for i := range c.Buttons {
		c.Buttons[i].ID = change(c.Buttons[i].ID)
	}
	for i := range c.Menus {
		c.Menus[i].ID = change(c.Menus[i].ID)
	}
	return c.mapBlocks(func(b *Block) { b.Button.ID = change(b.Button.ID) })
}

// AllButtons returns the buttons that the card shows: those of its rows, and then its own.
func (c Card) AllButtons() (buttons []Button) {
	for _, block := range c.parts() {
		if block.Text != "" {
			buttons = append(buttons, block.Button)
		}
	}
	return Usable(append(buttons, c.Buttons...))
}

// WithoutControls returns the card with no menu and no button.
func (c Card) WithoutControls() Card {
	c.Menus, c.Buttons = nil, nil
	return c.mapBlocks(func(b *Block) { b.Button = Button{} })
}
