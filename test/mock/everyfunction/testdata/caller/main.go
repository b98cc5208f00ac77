// Command caller calls each function in a table that the test generates, with
// made-up arguments, and prints what it passed and got in the driver's notation.
package main

import (
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"unsafe"

	"example.com/user/cl"
)

// function is a row of the table.
type function struct {
	name    string // in C
	value   any
	params  []slot
	results []string // C names; "result" is what C returns
}

// slot is what the C prototype says of a Go parameter.
type slot struct {
	name      string // in C; empty where C has no such parameter
	length    int    // of a list; 0 for host memory that has no size beside it
	wordSized bool   // a property list of intptr_t
	output    bool
	required  bool   // never left empty
	small     bool   // it sizes host memory, so it cannot be huge
	fields    []slot // of an owner that stands for several parameters
}

// The rounds. Transfers block only in the empty one, which has no event.
const (
	full    = "full"
	empty   = "empty" // whatever is optional is left out
	failing = "failing"
)

func main() {
	debug.SetGCPercent(-1) // made-up addresses are not for the collector to see
	for _, f := range functions {
		for _, round := range []string{full, empty, failing} {
			if _, err := cl.GetExtensionFunctionAddress("arm " + f.name + " " + round); err != nil {
				panic(err)
			}
			(&call{function: f, round: round}).run()
		}
	}
}

type call struct {
	function
	round     string
	made      uint64
	onSuccess []func()
}

func (c *call) print(name, text string) { fmt.Println("Go", c.name, c.round, name, text) }

func (c *call) run() {
	fn := reflect.ValueOf(c.value)
	var args []reflect.Value
	for i, s := range c.params {
		arg := reflect.New(fn.Type().In(i)).Elem()
		c.pass(arg, s)
		args = append(args, arg)
	}
	results := fn.Call(args)
	err, _ := results[len(results)-1].Interface().(error)
	c.print("status", c.status(err))
	if err != nil {
		return
	}
	for _, report := range c.onSuccess {
		report()
	}
	for i, name := range c.results {
		if mapped, ok := results[i].Interface().([]byte); ok && name == "result" {
			results[i] = reflect.ValueOf(unsafe.Pointer(unsafe.SliceData(mapped)))
		}
		c.print(name, notation(results[i]))
	}
}

func (c *call) status(err error) string {
	var failure *cl.CallError
	var code cl.Error
	switch {
	case err == nil:
	case !errors.As(err, &failure) || failure.Function != c.name:
		return "an error that does not name the function: " + err.Error()
	case !errors.As(err, &code) && c.round == failing:
		return "null"
	case code > -20000:
		return err.Error()
	}
	return notation(reflect.ValueOf(code))
}
