// Package oclgrind runs a program on the Oclgrind simulator, and gathers what that reports.
package oclgrind

import (
	"io/fs"
	"os"
	"slices"
)

// Result is how a run ended.
type Result struct {
	ExitCode int       // the program's, or 128 plus the number of Signal
	Signal   os.Signal // that killed the program, if one did
	Reports  int       // all of Oclgrind's
	Repeats  int       // the reports that were not printed, as an earlier one has the same fault and place
	// Unchecked says why some of the program's OpenCL did not go to Oclgrind.
	Unchecked []string
}

// notes is the folder in which the runtime of a generated package leaves a file for each note.
type notes string

// notesVariable names that folder to the runtime. The runtime's oclgrind.go writes the kinds of note below.
const notesVariable = "CLBIND_OCLGRIND"

const (
	sourceNote  = "source"  // the text of a program that is about to be built
	bypassNote  = "bypass"  // the process chose another library or device
	failureNote = "failure" // the process could not load a library, and may try again
)

func (n notes) read(kind string) (texts []string) {
	folder := os.DirFS(string(n))
	names, _ := fs.Glob(folder, kind+"-*")
	for _, name := range names {
		if text, err := fs.ReadFile(folder, name); err == nil {
			texts = append(texts, string(text))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}

func (n notes) whyUnchecked() []string {
	if reasons := n.read(bypassNote); len(reasons) > 0 || len(n.read(sourceNote)) > 0 {
		return reasons
	}
	return n.read(failureNote)
}
