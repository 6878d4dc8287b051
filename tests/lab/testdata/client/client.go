// Package client talks to a stand-in service, which keeps each thing in a file.
package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Error is an answer of the service other than success.
type Error struct{ Code int }

func (e *Error) Error() string { return fmt.Sprintf("status %d", e.Code) }

var ErrNotFound error = &Error{Code: 404}

type Thing struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Tier        *string   `json:"tier,omitempty"`
	Public      *bool     `json:"public,omitempty"`
	Description string    `json:"description,omitempty"`
	Color       string    `json:"color"`
	Tags        []string  `json:"tags,omitempty"`
	Owner       *string   `json:"owner,omitempty"`
	Region      *string   `json:"region,omitempty"`
	Script      *string   `json:"script,omitempty"`
	Aliases     []string  `json:"aliases"`
	Settings    *Settings `json:"settings,omitempty"`
	Locked      bool      `json:"locked"`
	Zone        string    `json:"zone,omitempty"`
	Password    *string   `json:"password,omitempty"`
	Endpoint    *string   `json:"endpoint,omitempty"`
}

type Settings struct {
	Mode string `json:"mode"`
}

type Client struct{}

type record struct{ Object *Thing }

// PutThing creates or replaces a thing.
func (c *Client) PutThing(thing *Thing) (*Thing, error) {
	normalize(thing)
	data, err := json.Marshal(record{thing})
	if err == nil {
		err = os.WriteFile(fileOf(thing.ID), data, 0o600)
	}
	if err != nil {
		return nil, err
	}
	return c.GetThing(thing.ID)
}

func (c *Client) GetThing(id string) (*Thing, error) {
	data, err := os.ReadFile(fileOf(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	var stored record
	if err = errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		return nil, err
	}
	stored.Object.Password = nil
	return stored.Object, nil
}

func (c *Client) DeleteThing(id string) error { return os.Remove(fileOf(id)) }

// normalize holds the service's quirks.
func normalize(thing *Thing) {
	thing.ID = thing.Name
	if thing.Region != nil {
		thing.Region = new(strings.ToLower(*thing.Region))
	}
	if thing.Script != nil {
		thing.Script = new(strings.TrimSpace(*thing.Script))
	}
	thing.Aliases = append([]string{}, thing.Aliases...)
	if *thing.Tier == "private" {
		thing.Endpoint = new(thing.Name + ".internal")
	} else if *thing.Tier != "archive" {
		thing.Endpoint = new(thing.Name + ".example.org")
	}
	if thing.Zone == "" {
		thing.Zone = "east"
	}
	if thing.Public == nil {
		thing.Public = new(false)
	}
	if thing.Owner != nil && *thing.Owner == "" {
		thing.Owner = nil
	}
}

func fileOf(id string) string { return filepath.Join(os.Getenv("LAB_API"), id+".json") }
