//go:build !race

// The race detector needs many times the memory that this test allows.

package picture_test

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sync/errgroup"

	"stonetop-bot/bot/picture"
)

// largeFile names the picture to shrink, for the test as it is run again under the cap.
const largeFile = "TEST_LARGE_PICTURE"

func TestSeveralLargePicturesFitASmallMachine(t *testing.T) {
	if path := os.Getenv(largeFile); path != "" {
		shrinkSeveral(t, path)
		return
	}
	path := filepath.Join(t.TempDir(), "large.png")
	if err := os.WriteFile(path, asPNG(image.NewNRGBA(image.Rect(0, 0, 5000, 4000))), 0o600); err != nil {
		t.Fatal(err)
	}
	capped := exec.Command("sh", "-c", `ulimit -d 262144 && ulimit -s 512 && exec "$@"`, "sh", os.Args[0], "-test.run", t.Name())
	capped.Env = append(os.Environ(), largeFile+"="+path, "GOMAXPROCS=2")
	if out, err := capped.CombinedOutput(); err != nil {
		t.Errorf("%v: %.500s", err, out)
	}
}

func shrinkSeveral(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var uploads errgroup.Group
	for range 3 {
		uploads.Go(func() error {
			_, err := picture.Shrink(t.Context(), data)
			return err
		})
	}
	if err := uploads.Wait(); err != nil {
		t.Error(err)
	}
}
