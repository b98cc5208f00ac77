// Listdevices prints each OpenCL platform and its devices.
package main

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/clbind/clbind/generated/cl"
)

func main() {
	log.SetFlags(0)
	platforms, err := cl.Platforms()
	if err != nil {
		log.Fatal(err)
	}
	if len(platforms) == 0 {
		fmt.Println("No OpenCL driver is installed.")
	}
	for _, platform := range platforms {
		if err := printPlatform(platform); err != nil {
			log.Fatal(err)
		}
	}
}

func printPlatform(platform cl.Platform) error {
	name, err := platform.Name()
	if err != nil {
		return err
	}
	fmt.Println(name)

	devices, err := platform.Devices(cl.DEVICE_TYPE_ALL)
	if err != nil {
		return err
	}
	for _, device := range devices {
		if err := printDevice(device); err != nil {
			return err
		}
	}
	return nil
}

func printDevice(device cl.Device) error {
	// Each query is a method with a typed result, and also a constant for GetInfo.
	name, nameErr := device.Name()
	kind, kindErr := device.Type()
	units, unitsErr := device.MaxComputeUnits()
	memory, memoryErr := cl.GetInfo(device, cl.DEVICE_GLOBAL_MEM_SIZE)
	extensions, extensionsErr := device.Extensions()
	if err := errors.Join(nameErr, kindErr, unitsErr, memoryErr, extensionsErr); err != nil {
		return err
	}
	fmt.Printf("  %s\n", name)
	fmt.Printf("    type:          %v\n", kind)
	fmt.Printf("    compute units: %d\n", units)
	fmt.Printf("    memory:        %d MiB\n", memory>>20)
	fmt.Printf("    extensions:    %s\n", strings.Join(strings.Fields(extensions), " "))
	return nil
}
