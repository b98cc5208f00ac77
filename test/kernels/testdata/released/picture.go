package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"

	"github.com/clbind/clbind/generated/cl"
)

// picture holds red, green, blue and alpha for each pixel, row by row.
type picture struct {
	width, height int
	pixels        []cl.Uchar4
}

func newPicture(width, height int) picture {
	return picture{width, height, make([]cl.Uchar4, width*height)}
}

// draw returns a yellow disc on a chequered ground, whose hard edges show what a filter does.
func draw(width, height int) picture {
	p := newPicture(width, height)
	for i := range p.pixels {
		switch x, y := i%width, i/width; {
		case math.Hypot(float64(x-width/3), float64(y-height/2)) < float64(height)/3:
			p.pixels[i] = cl.Uchar4{255, 200, 0, 255}
		case (x/10+y/10)%2 == 0:
			p.pixels[i] = cl.Uchar4{byte(255 * x / width), 60, 200, 255}
		default:
			p.pixels[i] = cl.Uchar4{255, 255, 255, 255}
		}
	}
	return p
}

// verify does the kernel's work again. A device may round a channel the other way.
func verify(filter Filter, before, after picture) error {
	for i, pixel := range after.pixels {
		x, y := i%after.width, i/after.width
		for channel, got := range pixel {
			var want float32
			for dy, row := range filter.Weights {
				for dx, weight := range row {
					want += weight * before.sample(filter, x+dx-ConvolutionRadius, y+dy-ConvolutionRadius, channel)
				}
			}
			if want = min(max(want, 0), 255); math.Abs(float64(want)-float64(got)) > 1 {
				return fmt.Errorf("channel %d of pixel (%d, %d) is %d, and should be %v", channel, x, y, got, want)
			}
		}
	}
	return nil
}

func (p picture) sample(filter Filter, x, y, channel int) float32 {
	nearestX, nearestY := min(max(x, 0), p.width-1), min(max(y, 0), p.height-1)
	if filter.Edge == EdgeBorder && (x != nearestX || y != nearestY) {
		return filter.Border[channel]
	}
	return float32(p.pixels[nearestY*p.width+nearestX][channel])
}

// writePNG writes two pictures of the same size side by side.
func writePNG(file string, left, right picture) error {
	both := image.NewNRGBA(image.Rect(0, 0, 2*left.width, left.height))
	for side, p := range []picture{left, right} {
		for i, c := range p.pixels {
			both.SetNRGBA(side*p.width+i%p.width, i/p.width, color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]})
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, both); err != nil {
		return err
	}
	return os.WriteFile(file, encoded.Bytes(), 0o666)
}
