//go:build linux || freebsd

package oclgrind

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

// Run runs a command line under Oclgrind, and prints each report to stderr as it comes.
// It passes signals on to the program. It ends when the program has, and no child has an OpenCL context left.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) (Result, error) {
	simulator, err := exec.LookPath("oclgrind")
	if err != nil {
		return Result{}, errors.New("oclgrind is not on PATH; install it, as with `apt install oclgrind`")
	}
	program, err := exec.LookPath(args[0])
	if err != nil {
		return Result{}, err
	}
	signals := catchSignals()
	defer signal.Stop(signals)
	folder, err := os.MkdirTemp("", "clbind")
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if folder, err = filepath.Abs(folder); err != nil { // the program may change its working directory
		return Result{}, err
	}
	log, keepOpen, err := openLog(filepath.Join(folder, "log"))
	if err != nil {
		return Result{}, err
	}
	defer func() { _, _ = log.Close(), keepOpen.Close() }()

	cmd := exec.Command(simulator, append([]string{"--data-races", "--log", log.Name(), program}, args[1:]...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	// The user's usual choice of a driver would lead around Oclgrind.
	cmd.Env = append(os.Environ(), "CLBIND_LIBRARY=", "CLBIND_DEVICE=", notesVariable+"="+folder)
	if err := cmd.Start(); err != nil {
		return Result{}, err
	}
	ended := make(chan struct{})
	defer close(ended)
	go forward(signals, cmd.Process, log, ended)
	waited := make(chan error, 1)
	go func() {
		waited <- cmd.Wait()
		_ = keepOpen.Close()
	}()

	result, logErr := printReports(stderr, log, notes(folder))
	if err := <-waited; cmd.ProcessState == nil {
		return result, err
	}
	result.ExitCode, result.Unchecked = cmd.ProcessState.ExitCode(), notes(folder).whyUnchecked()
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		result.ExitCode, result.Signal = 128+int(status.Signal()), status.Signal()
	}
	if errors.Is(logErr, os.ErrDeadlineExceeded) {
		logErr = errors.New("stopped while a child of the program still had an OpenCL context")
	}
	return result, logErr
}

// openLog makes a named pipe, because Oclgrind empties a plain file for each context of each process.
// The reader meets the end only once keepOpen is closed too.
func openLog(path string) (reader, keepOpen *os.File, err error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, nil, &os.PathError{Op: "mkfifo", Path: path, Err: err}
	}
	if reader, err = os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0); err != nil {
		return nil, nil, err
	}
	if keepOpen, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil {
		return nil, nil, errors.Join(err, reader.Close())
	}
	return reader, keepOpen, nil
}

func catchSignals() chan os.Signal {
	all := []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2}
	signals := make(chan os.Signal, len(all))
	for _, s := range all {
		if !signal.Ignored(s) { // as under nohup, which must hold for the program too
			signal.Notify(signals, s)
		}
	}
	return signals
}

// forward passes signals on. One that comes after the program's end stops the wait for its children.
func forward(signals <-chan os.Signal, program *os.Process, log *os.File, ended <-chan struct{}) {
	for {
		select {
		case s := <-signals:
			if errors.Is(program.Signal(s), os.ErrProcessDone) {
				_ = log.SetReadDeadline(time.Now().Add(time.Second)) // which leaves time for what is in the pipe
			}
		case <-ended:
			return
		}
	}
}
