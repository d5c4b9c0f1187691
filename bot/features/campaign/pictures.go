package campaign

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"regexp"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// portrait is a picture that a campaign names, and the path that /import would know its first sitter by.
type portrait struct {
	key  rules.PictureKey
	path string
}

// notInPath is what some disk would refuse in a file's name, or would hide the file for.
var notInPath = regexp.MustCompile(`[/\\:*?"<>|]|^\.|\.$`)

// portraitsOf lists each picture once, however many share it.
func portraitsOf(tx *store.Tx) (all []portrait) {
	safe := func(name string) string { return notInPath.ReplaceAllString(name, "_") }
	listed, taken := map[rules.PictureKey]bool{"": true}, map[string]bool{}
	for b := range store.Beings.All(tx) {
		for number, persona := range b.Personas() {
			if listed[persona.Portrait] {
				continue
			}
			file := path.Join("pictures", string(b.Role), safe(b.Name))
			if number != 0 {
				file = path.Join(file, safe(b.Numbered(number).FullName(b.Name)))
			}
			for taken[names.Fold(file)] {
				file += "_"
			}
			listed[persona.Portrait], taken[names.Fold(file)] = true, true
			all = append(all, portrait{persona.Portrait, file})
		}
	}
	return all
}

// lackedPictures counts the pictures that a campaign names and does not hold.
func lackedPictures(tx *store.Tx) (lacked int) {
	for _, p := range portraitsOf(tx) {
		if !store.HasPicture(tx, p.key) {
			lacked++
		}
	}
	return lacked
}

// zipPictures returns the campaign's pictures in as many ZIP files as it takes for each to fit an upload.
func zipPictures(tx *store.Tx) (zips [][]byte, err error) {
	// overhead is more than a ZIP spends on one file, beside its bytes and two copies of its name.
	const overhead = 256
	var batch []card.File
	size := 0
	flush := func() error {
		zipped, err := zipOf(batch, size, tx.Now)
		zips, batch, size = append(zips, zipped), nil, 0
		return err
	}
	for _, p := range portraitsOf(tx) {
		data := store.Picture(tx, p.key)
		if len(data) == 0 {
			continue
		}
		file := card.PictureFile(p.path, data)
		needed := len(data) + 2*len(file.Name) + overhead
		if size+needed > rules.MaxUploadBytes {
			if err := flush(); err != nil {
				return nil, err
			}
		}
		batch, size = append(batch, file), size+needed
	}
	if batch != nil {
		err = flush()
	}
	return zips, err
}

// zipOf stores files as they are, since a picture is packed already.
func zipOf(files []card.File, size int, now time.Time) ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, size))
	w := zip.NewWriter(out)
	for _, file := range files {
		member, err := w.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Store, Modified: now})
		if err == nil {
			_, err = member.Write(file.Data)
		}
		if err != nil {
			return nil, fmt.Errorf("zip a picture: %w", err)
		}
	}
	if err := w.Close(); err != nil {
		return nil, fmt.Errorf("zip the pictures: %w", err)
	}
	return out.Bytes(), nil
}
