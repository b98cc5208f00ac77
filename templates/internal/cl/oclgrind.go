package cl

import "os"

// tellOclgrind leaves a note for `clbind oclgrind`, and reports whether that command runs the program.
// The kinds of note are in clbind's internal/oclgrind.
func tellOclgrind(kind, text string) bool {
	folder := os.Getenv("CLBIND_OCLGRIND")
	if folder == "" {
		return false
	}
	if file, err := os.CreateTemp(folder, kind+"-"); err == nil { // the folder is gone if the command has ended
		_, _ = file.WriteString(text)
		_ = file.Close()
	}
	return true
}

// tellOclgrindOfLoad keeps a program from passing as checked if it has another library, or none.
func tellOclgrindOfLoad(lib *library, err error) {
	const onlyInOclgrind = "_ZN8oclgrind7ContextC1Ev" // the constructor of oclgrind::Context
	switch {
	case os.Getenv("CLBIND_OCLGRIND") == "":
	case err != nil:
		tellOclgrind("failure", err.Error())
	case lib.symbol(onlyInOclgrind) == 0:
		tellOclgrind("bypass", "it loaded "+lib.name+" without Oclgrind")
	}
}
