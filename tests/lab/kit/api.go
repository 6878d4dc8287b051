package kit

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrNotFound is the API's 404.
var ErrNotFound = errors.New("404: no such object")

// Object is a JSON document, as sent to the API or returned by it.
type Object map[string]any

// String gives a text field, or "" if it is absent.
func (o Object) String(field string) string {
	text, _ := o[field].(string)
	return text
}

// List gives an array field, or nil if it is absent.
func (o Object) List(field string) []any {
	list, _ := o[field].([]any)
	return list
}

// Strings gives an array of text, never nil.
func (o Object) Strings(field string) []string {
	texts := []string{}
	for _, element := range o.List(field) {
		texts = append(texts, element.(string))
	}
	return texts
}

// Map gives an object field, or nil if it is absent.
func (o Object) Map(field string) map[string]any {
	entries, _ := o[field].(map[string]any)
	return entries
}

// API stands in for a remote service. Each object is one file, named after its "name" field.
type API struct {
	// OnWrite is the service's quirk: it alters an object before it is stored.
	OnWrite func(stored Object)
	// Lag is the number of reads that miss a new object.
	Lag int
	// The provider's own handling of requests and responses.
	onRequest, onResponse func(Object)
}

type record struct {
	Object Object
	Lag    int
}

// Create stores a new object at version 1.
func (api *API) Create(request Object) error {
	if _, err := load(request.String("name")); err == nil {
		return errors.New("409: the object already exists")
	}
	return api.write(request, 1, api.Lag)
}

// Update replaces an object and raises its version.
func (api *API) Update(request Object) error {
	previous, err := load(request.String("name"))
	if err != nil {
		return err
	}
	return api.write(request, previous.Object["version"].(float64)+1, 0)
}

// Get reads an object.
func (api *API) Get(name string) (Object, error) {
	found, err := load(name)
	if err != nil {
		return nil, err
	}
	if found.Lag > 0 {
		found.Lag--
		return nil, errors.Join(ErrNotFound, save(found))
	}
	if api.onResponse != nil {
		api.onResponse(found.Object)
	}
	return found.Object, nil
}

// Delete removes an object.
func (api *API) Delete(name string) error {
	return os.Remove(fileOf(name))
}

func (api *API) write(request Object, version float64, lag int) error {
	if api.onRequest != nil {
		api.onRequest(request)
	}
	// Through JSON, as over a wire, so that the service shares no memory with the provider.
	var stored Object
	data, err := json.Marshal(request)
	if err = errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		return err
	}
	stored["id"], stored["version"] = stored["name"], version
	if api.OnWrite != nil {
		api.OnWrite(stored)
	}
	return save(record{stored, lag})
}

func fileOf(name string) string {
	return filepath.Join(os.Getenv("LAB_API"), name+".json")
}

func load(name string) (found record, err error) {
	data, err := os.ReadFile(fileOf(name))
	if errors.Is(err, fs.ErrNotExist) {
		return found, ErrNotFound
	}
	if err == nil {
		err = json.Unmarshal(data, &found)
	}
	return found, err
}

func save(stored record) error {
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return os.WriteFile(fileOf(stored.Object.String("name")), data, 0o600)
}
