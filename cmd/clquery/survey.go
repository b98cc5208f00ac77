package main

import (
	"errors"
	"fmt"

	"github.com/clbind/clbind/generated/cl"
)

// report is what one platform or device answered.
type report struct {
	name    string // empty if the driver gives none
	answers []answer
}

type platformReport struct {
	report
	devices []report
	listErr error // why there are no devices
}

// answer is a value or an error.
type answer struct {
	query string
	value any
	err   error
	raw   []byte // the bytes of a reply that does not fit its type
}

func survey(selected selection) ([]platformReport, error) {
	platforms, err := cl.Platforms()
	if err != nil {
		return nil, err
	}
	reports := make([]platformReport, len(platforms))
	for i, platform := range platforms {
		r := &reports[i]
		r.report = ask(platform, selected.platform)
		var devices []cl.Device
		devices, r.listErr = platform.Devices(cl.DEVICE_TYPE_ALL)
		for _, device := range devices {
			r.devices = append(r.devices, ask(device, selected.device))
		}
	}
	return reports, nil
}

type namedOwner interface {
	cl.Owner
	Name() (string, error)
}

func ask(owner namedOwner, questions []question) report {
	var r report
	r.name, _ = owner.Name() // only for the heading; an error shows on the query's own line
	for _, q := range questions {
		value, err := q.Get(owner)
		if errors.Is(err, cl.INVALID_VALUE) && !q.evenIfUnknown {
			continue
		}
		a := answer{query: q.Name, value: value, err: cause(err)}
		if misfit := new(cl.SizeError); errors.As(err, &misfit) {
			a.raw, _ = cl.GetInfoRaw(owner, q.Value) // this fails too if the size is over the limit
		}
		r.answers = append(r.answers, a)
	}
	return r
}

// cause strips the names of the function and the query from an error, because the
// output already shows them.
func cause(err error) error {
	var call *cl.CallError
	switch {
	case !errors.As(err, &call):
		return err
	case call.Detail != "":
		return fmt.Errorf("%w: %s", call.Err, call.Detail)
	default:
		return call.Err
	}
}
