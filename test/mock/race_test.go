//go:build race

package mock_test

func init() { raceEnabled = true }
