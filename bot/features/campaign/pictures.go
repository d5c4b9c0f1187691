package campaign

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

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

// portraitsOf lists each picture once, however many share it. The order is that of their keys, which no edit disturbs.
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
	slices.SortFunc(all, func(a, b portrait) int { return cmp.Compare(a.key, b.key) })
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

// zipPictures zips as many of some pictures as fit one upload, and counts them.
func zipPictures(tx *store.Tx, portraits []portrait) (zipped []byte, count int, err error) {
	// overhead is more than a ZIP spends on one file, beside its bytes and two copies of its name.
	const overhead = 256
	out := bytes.NewBuffer(make([]byte, 0, min(len(portraits)*store.MaxPictureBytes, rules.MaxUploadBytes)))
	w, size := zip.NewWriter(out), 0
	for _, p := range portraits {
		file := card.PictureFile(p.path, store.Picture(tx, p.key))
		size += len(file.Data) + 2*len(file.Name) + overhead
		if size > rules.MaxUploadBytes {
			break
		}
		member, err := w.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Store, Modified: tx.Now}) // a picture is packed already
		if err == nil {
			_, err = member.Write(file.Data)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("zip a picture: %w", err)
		}
		count++
	}
	if err := w.Close(); err != nil {
		return nil, 0, fmt.Errorf("zip the pictures: %w", err)
	}
	return out.Bytes(), count, nil
}
