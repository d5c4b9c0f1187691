package archive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock"
	"stonetop-bot/rules/statblock/document"
)

// collector gathers an upload's contents, file by file.
type collector struct {
	Contents
	// packages are the folders of the Foundry VTT packages in a ZIP.
	packages []string
	// keys counts the uses of each key, and named holds the name of the first entry that had it.
	keys  map[string]int
	named map[string]string
	// embeds holds the targets of the pictures in each note, in the order of the files.
	embeds []embed
	arcana arcana
}

func newCollector() *collector {
	return &collector{keys: map[string]int{}, named: map[string]string{}, arcana: newArcana()}
}

func (c *collector) entries() int {
	return len(c.Creatures) + len(c.Moves) + len(c.Tables) + len(c.arcana.printed)
}

// problem notes something about a file, and about no entry that was read from it.
func (c *collector) problem(file, text string) {
	const mostProblems = 2 * MaxEntries
	if len(c.Problems) < mostProblems {
		c.Problems = append(c.Problems, Problem{File: file, Text: text})
	}
}

func (c *collector) leaveOut(file, kind, name string, why error) {
	c.problem(file, fmt.Sprintf("The %s “%.80s” is left out. %v", kind, name, why))
}

func (c *collector) doubts(origin Origin, doubts []string) {
	for _, text := range doubts {
		c.Problems = append(c.Problems, Problem{Key: origin.Key, File: origin.File, Text: text})
	}
}

func (c *collector) readFile(file string, data []byte) error {
	doc, err := document.Read(file, data)
	if err != nil {
		return err
	}
	blocks, err := statblock.Find(doc)
	if err != nil {
		return err
	}
	before := c.entries()
	for _, block := range blocks {
		c.addCreature(file, block)
	}
	for _, record := range doc.Records {
		c.readRecord(file, record)
	}
	c.readNote(file, doc, blocks != nil)
	if c.entries() > MaxEntries {
		return errTooManyEntries
	}
	if c.entries() == before {
		c.Skipped++
	}
	return nil
}

// readRecord finds the moves, tables and arcana in a Foundry VTT document, a list of them, or a character's items.
func (c *collector) readRecord(file string, v document.Value) {
	switch kind := v.Get("type").Word(); {
	case c.entries() > MaxEntries:
	case v.Kind == document.List:
		for _, entry := range v.Parts {
			c.readRecord(file, entry)
		}
	case v.Get("results").Kind == document.List && v.Get("name").Text != "":
		table, doubts := tableOfRecord(v)
		c.addTable(file, v, table, doubts)
	case kind == "arcanum", v.Get("flags", "stonetop", "front").Kind == document.Object: // older files call one a move
		c.arcana.add(file, v)
	case kind == "move":
		move, doubts := moveOfRecord(v)
		c.addMove(file, v, move, doubts)
	case kind == "character":
		c.readRecord(file, v.Get("items"))
	}
}

// readNote finds the moves and tables under a note's headings, and the pictures that it embeds.
func (c *collector) readNote(file string, doc *document.Document, hasCreatures bool) {
	for _, target := range statblock.PicturesIn(doc) {
		c.embeds = append(c.embeds, embed{file, target})
	}
	for section := range sections(doc) {
		if c.entries() > MaxEntries {
			return
		}
		if move, isMove := moveOfSection(section); isMove && !hasCreatures {
			c.addMove(file, document.Value{}, move, nil)
		}
		for table, err := range tablesIn(section) {
			if err != nil {
				c.leaveOut(file, "table", table.Name, err)
			} else {
				c.addTable(file, document.Value{}, table, nil)
			}
		}
	}
}

// originOf gives an entry its key. It reports false for a second copy of a document, such as a follower that is both
// in a pack and on a character.
func (c *collector) originOf(kind, file string, record document.Value, name string) (origin Origin, isNew bool) {
	key, id := kind+":"+file+":"+names.Fold(name), record.Get("id")
	hasID := id.Key == "_id" && id.Text != ""
	if hasID {
		key = kind + ":" + id.Text
	}
	if first, taken := c.named[key]; taken && hasID && first == name {
		return Origin{}, false
	}
	c.keys[key]++
	if c.keys[key] > 1 {
		key = fmt.Sprint(key, "#", c.keys[key])
	}
	c.named[key] = name
	return Origin{Key: digest(key), File: file}, true
}

func (c *collector) addCreature(file string, block statblock.Block) {
	record := block.Record
	origin, isNew := c.originOf("creature", file, record, block.Name)
	if !isNew {
		return
	}
	origin.Source = cmp.Or(block.Source, titleOf(record.Get("system", "reference").Text), folderOf(file))
	c.arcana.claim(cmp.Or(record.Get("system", "arcanaslug").Text, record.Get("flags", "stonetop", "arcanaslug").Text), origin.Key)
	block.Record = document.Value{} // which would keep the whole file in memory
	c.Creatures = append(c.Creatures, Creature{Origin: origin, Block: block})

	var doubts []string
	if block.Name == "" {
		doubts = append(doubts, "It has no name.")
	}
	if block.MaxHP() == 0 && block.Role.NeedsStats() && !block.HPVaries {
		doubts = append(doubts, "It has no HP.")
	}
	_, flags := block.As(block.Role, rules.Person{}, true)
	for _, flag := range flags {
		doubts = append(doubts, flag.Text)
	}
	c.doubts(origin, doubts)
}

func (c *collector) addMove(file string, record document.Value, move Move, doubts []string) {
	if err := move.check(); err != nil {
		c.leaveOut(file, "move", move.Name, err)
		return
	}
	origin, isNew := c.originOf("move", file, record, move.Name)
	if !isNew {
		return
	}
	move.Group, origin.Source = groupOf(file, record)
	move.Origin = origin
	c.arcana.moveSlugs[origin.Key] = record.Get("system", "slug").Text
	c.Moves = append(c.Moves, move)
	c.doubts(origin, doubts)
}

func (c *collector) addTable(file string, record document.Value, table Table, doubts []string) {
	if err := cmp.Or(checkName(table.Name), table.check()); err != nil {
		c.leaveOut(file, "table", table.Name, err)
		return
	}
	origin, isNew := c.originOf("table", file, record, table.Name)
	if !isNew {
		return
	}
	origin.Source = folderOf(file)
	if chapter, _, found := strings.Cut(table.Name, " — "); found {
		origin.Source = chapter
	}
	table.Origin = origin
	c.Tables = append(c.Tables, table)
	c.doubts(origin, append(doubts, table.coverageDoubts()...))
}

// finish settles what depends on more than one file.
func (c *collector) finish() {
	c.linkArcana()
	c.linkPictures()
	var all []named
	for i := range c.Creatures {
		creature := &c.Creatures[i]
		all = append(all, named{string(creature.Role), &creature.Name, &creature.Origin})
	}
	for i := range c.Moves {
		all = append(all, named{"move", &c.Moves[i].Name, &c.Moves[i].Origin})
	}
	for i := range c.Tables {
		all = append(all, named{"table", &c.Tables[i].Name, &c.Tables[i].Origin})
	}
	tellApart(all)
	nameOf := map[string]string{}
	for _, entry := range all {
		nameOf[entry.origin.Key] = *entry.name
	}
	for i := range c.Problems {
		c.Problems[i].Name = nameOf[c.Problems[i].Key]
	}
	slices.SortStableFunc(c.Problems, func(a, b Problem) int { return strings.Compare(a.File, b.File) })
}
