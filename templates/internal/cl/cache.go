package cl

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
)

// cacheEntry is the file that holds a program's binary for one device. The file has the whole
// key, then the binary, and then a checksum, because drivers crash on a damaged binary.
//
// As the key is compared in full, no strong hash is needed. Importing one would add its
// start-up work to every program.
type cacheEntry struct {
	path string
	key  []byte
}

// throughCache builds the program from the binaries in dir, or else from its source, and then stores the binaries.
func (b programBuilder) throughCache(dir string) (Program, error) {
	if tellOclgrind("source", b.text) || dir == "" || b.traits.cachesPrograms || !b.isRepeatable() {
		return b.fromSource()
	}
	entries, binaries := make([]cacheEntry, len(b.devices)), make([][]byte, len(b.devices))
	for i, device := range b.devices {
		key, err := b.cacheKey(device)
		if err != nil {
			return b.fromSource()
		}
		entries[i] = cacheEntry{filepath.Join(dir, fmt.Sprintf("%x.clbin", cacheChecksum(key))), key}
		binaries[i] = entries[i].load()
	}
	if !slices.ContainsFunc(binaries, func(each []byte) bool { return len(each) == 0 }) {
		if program, err := b.fromBinaries(binaries); err == nil {
			return program, nil
		}
	}
	program, err := b.fromSource()
	if err == nil && b.hasReadNoFile(program) && os.MkdirAll(dir, 0o700) == nil {
		b.storeBinaries(program, entries)
	}
	return program, err
}

// cacheKey gives each part its length, so that no key is the start of another.
func (b programBuilder) cacheKey(device Device) ([]byte, error) {
	platform, err := GetInfo(device, _CL_DEVICE_PLATFORM)
	key := []byte("clbind program binary 2\n")
	add := func(part string, partErr error) {
		key, err = fmt.Appendf(key, "%d %s\n", len(part), part), errors.Join(err, partErr)
	}
	add(GetInfo(platform, _CL_PLATFORM_NAME))
	add(GetInfo(platform, _CL_PLATFORM_VERSION))
	for _, query := range []Param[Device, string]{
		_CL_DEVICE_NAME, _CL_DEVICE_VENDOR, _CL_DEVICE_VERSION, _CL_DRIVER_VERSION, _CL_DEVICE_EXTENSIONS,
	} {
		add(GetInfo(device, query))
	}
	add(fmt.Sprint(8*wordSize, "-bit host"), nil)
	add(string(cacheChecksum(fmt.Appendf(nil, "%q", b.environ))), nil) // only a sum, as a value may be secret
	add(b.options, nil)
	add(b.text, nil)
	return key, err
}

func (b programBuilder) fromBinaries(binaries [][]byte) (Program, error) {
	c := ownCreateFromBinary.beginWith(uintptr(b.context))
	defer c.end()
	c.count(len(b.devices))
	passList(c, b.devices)
	passLengths(c, binaries)
	c.blobs(binaries)
	c.passStatuses(len(b.devices))
	return b.finish(createHandle[Program](c))
}

// storeBinaries stores what it can.
func (b programBuilder) storeBinaries(program Program, entries []cacheEntry) {
	devices, _ := GetInfo(program, _CL_PROGRAM_DEVICES)
	binaries, err := GetInfo(program, _CL_PROGRAM_BINARIES)
	if err != nil || len(binaries) != len(devices) {
		return
	}
	for i, device := range devices {
		if at := slices.Index(b.devices, device); at >= 0 && len(binaries[i]) > 0 {
			entries[at].store(binaries[i])
		}
	}
}

// load returns the binary, or nil if the file is absent, damaged or for another key.
func (e cacheEntry) load() []byte {
	data, _ := os.ReadFile(e.path)
	end := len(data) - len(cacheChecksum(nil))
	if end < len(e.key) || !bytes.HasPrefix(data, e.key) || !bytes.Equal(data[end:], cacheChecksum(data[:end])) {
		return nil
	}
	return data[len(e.key):end]
}

// store renames a whole file into place, so that another process never reads a part of one.
func (e cacheEntry) store(programBinary []byte) {
	file, err := os.CreateTemp(filepath.Dir(e.path), "*.tmp")
	if err != nil {
		return
	}
	data := slices.Concat(e.key, programBinary)
	_, err = file.Write(append(data, cacheChecksum(data)...))
	if errors.Join(err, file.Close()) != nil || os.Rename(file.Name(), e.path) != nil {
		_ = os.Remove(file.Name())
	}
}

func cacheChecksum(data []byte) []byte {
	sum := fnv.New64a()
	sum.Write(data)
	return sum.Sum(nil)
}
