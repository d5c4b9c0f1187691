package archive

import (
	"cmp"
	"encoding/json"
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
	// size is about how many bytes of records the entries would make, and overflow is the files that came after too many.
	size     int
	overflow []string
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

// isFull reports whether there is already more than a campaign holds. If so, it notes that a file is left out.
func (c *collector) isFull(file string) bool {
	full := c.size >= rules.MaxCampaignBytes
	if full && (c.overflow == nil || c.overflow[len(c.overflow)-1] != file) {
		c.overflow = append(c.overflow, file)
	}
	return full
}

// keep counts an entry's size, and returns a copy of it. The entry itself points into its file's text and the reader's
// working, which for a whole ZIP would not fit in memory.
func keep[T any](c *collector, entry T) (copied T) {
	data, err := json.Marshal(entry)
	if err != nil || json.Unmarshal(data, &copied) != nil {
		return entry
	}
	c.size += len(data)
	return copied
}

func (c *collector) leaveOut(file, kind, name string, why error) {
	c.problem(file, fmt.Sprintf("The %s “%.80s” is left out. %v", kind, name, why))
}

func (c *collector) doubts(origin rules.Origin, doubts []string) {
	for _, text := range doubts {
		c.Problems = append(c.Problems, Problem{Origin: origin, Text: text})
	}
}

// readLoneFile reads an upload that is no ZIP, and says what was looked for if it holds nothing.
func (c *collector) readLoneFile(file string, data []byte) error {
	doc, err := document.Read(file, data)
	if err == nil {
		err = c.readDocument(file, doc)
	}
	if err == nil && c.entries()+len(c.Problems) == 0 {
		return statblock.NoneIn(doc)
	}
	return err
}

func (c *collector) readFile(file string, data []byte) error {
	doc, err := document.Read(file, data)
	if err != nil {
		return err
	}
	return c.readDocument(file, doc)
}

func (c *collector) readDocument(file string, doc *document.Document) error {
	blocks, err := statblock.Find(doc)
	if err != nil {
		return err
	}
	before, problems := c.entries(), len(c.Problems)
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
		if len(c.Problems) == problems && noteFile.MatchString(file) {
			c.EmptyNotes = append(c.EmptyNotes, file)
		}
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
	case v.Get("results").Kind == document.List && v.Get("name").Text+v.Get("formula").Text != "":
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
	for _, target := range pictureTargets(statblock.PicturesIn(doc)) {
		c.embeds = append(c.embeds, embed{file, target})
	}
	needsDice := hasCreatures || !isOnlyLists(doc)
	for section := range sections(doc) {
		if c.entries() > MaxEntries {
			return
		}
		if move, isMove := moveOfSection(section); isMove && !hasCreatures {
			c.addMove(file, document.Value{}, move, nil)
		}
		for table, err := range tablesIn(section, needsDice) {
			switch {
			case err != nil:
				c.leaveOut(file, "table", table.Name, err)
			case table.Name == "":
				c.problem(file, "That list needs a name to be a table. Put one on the line above it.")
			default:
				c.addTable(file, document.Value{}, table, nil)
			}
		}
	}
}

// originOf gives an entry its key. It reports false for a second copy of a document, such as a follower that is both
// in a pack and on a character.
func (c *collector) originOf(kind, file string, record document.Value, name string) (origin rules.Origin, isNew bool) {
	key, id := kind+":"+file+":"+names.Fold(name), record.Get("id")
	hasID := id.Key == "_id" && id.Text != ""
	if hasID {
		key = kind + ":" + id.Text
	}
	if first, taken := c.named[key]; taken && hasID && first == name {
		return "", false
	}
	c.keys[key]++
	if c.keys[key] > 1 {
		key = fmt.Sprint(key, "#", c.keys[key])
	}
	c.named[key] = strings.Clone(name)
	return digest(key), true
}

func (c *collector) addCreature(file string, block statblock.Block) {
	if c.isFull(file) {
		return
	}
	record := block.Record
	origin, isNew := c.originOf("creature", file, record, block.Name)
	if !isNew {
		return
	}
	block.Origin = origin
	block.Source = cmp.Or(block.Source, titleOf(record.Get("system", "reference").Text), folderOf(file))
	c.arcana.claim(cmp.Or(record.Get("system", "arcanaslug").Text, record.Get("flags", "stonetop", "arcanaslug").Text), origin)
	c.Creatures = append(c.Creatures, Creature{Block: keep(c, block), File: file, embeds: pictureTargets(block.Pictures)})
}

func (c *collector) addMove(file string, record document.Value, rule rules.MoveRule, doubts []string) {
	if c.isFull(file) {
		return
	}
	rule.Name = names.Clip(rule.Name, rules.MaxName)
	if rule.Group == "" {
		rule.Group, rule.Source = groupOf(file, record)
	}
	if err := cmp.Or(checkName(rule.Name), rules.Check(&rule)); err != nil {
		c.leaveOut(file, "move", rule.Name, err)
		return
	}
	origin, isNew := c.originOf("move", file, record, rule.Name)
	if !isNew {
		return
	}
	c.arcana.moveSlugs[origin] = record.Get("system", "slug").Text
	c.Moves = append(c.Moves, rules.OwnMove{MoveRule: keep(c, rule), Origin: origin})
	c.doubts(origin, doubts)
}

func (c *collector) addTable(file string, record document.Value, table rules.RollTable, doubts []string) {
	if c.isFull(file) {
		return
	}
	table.Name, table.Source = names.Clip(table.Name, rules.MaxName), folderOf(file)
	if chapter, _, found := strings.Cut(table.Name, " — "); found {
		table.Source = chapter
	}
	if err := cmp.Or(checkName(table.Name), checkTable(&table)); err != nil {
		c.leaveOut(file, "table", table.Name, err)
		return
	}
	origin, isNew := c.originOf("table", file, record, table.Name)
	if !isNew {
		return
	}
	table.Origin = origin
	c.Tables = append(c.Tables, keep(c, table))
	c.doubts(origin, append(doubts, coverageDoubts(&table)...))
}

func checkName(name string) error {
	if names.Fold(name) == "" {
		return rules.Refuse("It has no name.")
	}
	return nil
}

// finish settles what depends on more than one file.
func (c *collector) finish() {
	c.linkArcana()
	if c.overflow != nil {
		const tooMuch = "Left out from here on (%s), since a campaign holds at most %d MiB of records. Zip fewer folders."
		first := Problem{File: c.overflow[0], Text: fmt.Sprintf(tooMuch, names.Count(len(c.overflow), "file"), rules.MaxCampaignBytes>>20)}
		c.Problems = slices.Insert(c.Problems, 0, first)
	}
	c.linkPictures()
	c.placeMoves()
	var all []named
	for i := range c.Creatures {
		b := &c.Creatures[i]
		all = append(all, named{kind: string(b.Role), name: &b.Name, source: b.Source})
	}
	for i := range c.Moves {
		m := &c.Moves[i]
		all = append(all, named{kind: "move", name: &m.Name, source: m.Source, isPublished: m.Move != ""})
	}
	for i := range c.Tables {
		t := &c.Tables[i]
		all = append(all, named{kind: "table", name: &t.Name, source: t.Source})
	}
	tellApart(all)
}
