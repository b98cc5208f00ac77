//go:build !clbind_static && (linux || darwin) && (amd64 || arm64)

package cl

import "testing"

func TestSubDevicesOfOneDeviceLeaveTheOtherOut(t *testing.T) {
	const first, second, partOfFirst, otherPartOfFirst Device = 1, 2, 11, 12
	parents := map[Device]Device{partOfFirst: first, otherPartOfFirst: first}
	answerWith(t, false, func(param uint32, buffer []byte) (uint, Error) {
		if param == uint32(_CL_CONTEXT_DEVICES) {
			return conforming(Bytes([]Device{first, second}))(param, buffer)
		}
		return conforming(Bytes([]Device{parents[Device(askedHandle)]}))(param, buffer)
	})
	for _, test := range []struct {
		chosen []Device
		want   bool
	}{
		{[]Device{partOfFirst, otherPartOfFirst}, true},
		{[]Device{partOfFirst, first}, true},
		{[]Device{partOfFirst, second}, false},
	} {
		if _, leavesSomeOut, err := chooseDevices(1, test.chosen); leavesSomeOut != test.want || err != nil {
			t.Errorf("%v: got %v, %v", test.chosen, leavesSomeOut, err)
		}
	}
}
