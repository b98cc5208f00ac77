// Table prints the run-time table of queries as JSON.
package main

import (
	"encoding/json"
	"log"
	"os"

	"scratch/cl"
)

func main() {
	var rows []map[string]any
	for _, q := range cl.Queries() {
		rows = append(rows, map[string]any{
			"Name": q.Name, "Value": q.Value, "CType": q.CType, "Shape": q.Shape,
			"Owner": q.Owner.String(), "Type": q.Type.String(),
		})
	}
	if err := json.NewEncoder(os.Stdout).Encode(rows); err != nil {
		log.Fatal(err)
	}
}
