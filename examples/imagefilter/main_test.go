package main

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	exampletest.Try(t, testenv.PoCL.Env(t)).Exits(0).Prints(" filtered 150×100 pixels into filtered.png\n")
	file, err := os.Open("filtered.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	written, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]color.RGBA{
		{15, 0}:        {255, 255, 255, 255},
		{150 + 15, 0}:  {175, 175, 175, 255}, // 5 of 16 parts are the black border
		{150 + 50, 50}: {255, 200, 0, 255},   // the middle of the disc
	} {
		if got := color.RGBAModel.Convert(written.At(at.X, at.Y)); got != want {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}
}
