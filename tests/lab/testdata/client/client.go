// Package client talks to a stand-in service, which keeps each thing in a file.
package client

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var ErrNotFound = errors.New("404: no such thing")

type Thing struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Tier        *string   `json:"tier,omitempty"`
	Public      *bool     `json:"public,omitempty"`
	Description string    `json:"description,omitempty"`
	Note        string    `json:"note,omitempty"`
	Color       string    `json:"color"`
	Tags        []string  `json:"tags,omitempty"`
	Owner       *string   `json:"owner,omitempty"`
	Password    *string   `json:"password,omitempty"`
	Region      string    `json:"region"`
	Script      string    `json:"script"`
	ScriptHash  string    `json:"script_hash"`
	Schedule    *string   `json:"schedule,omitempty"`
	Aliases     []string  `json:"aliases"`
	Zones       []string  `json:"zones"`
	Rules       []Rule    `json:"rules,omitempty"`
	Settings    *Settings `json:"settings,omitempty"`
	Endpoint    *string   `json:"endpoint,omitempty"`
	CreatedAt   string    `json:"created_at"`
}

type Rule struct {
	ID   string `json:"id"`
	Port int64  `json:"port"`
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

// GetThing never returns the password.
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
	thing.ID, thing.CreatedAt = thing.Name, "2020-01-02T03:04:05Z"
	thing.Color = cmp.Or(thing.Color, "blue")
	thing.Region = strings.ToLower(thing.Region)
	thing.Script = strings.TrimSpace(thing.Script)
	thing.ScriptHash = fmt.Sprintf("%x", sha256.Sum256([]byte(thing.Script)))
	thing.Aliases = append([]string{}, thing.Aliases...)
	if thing.Tier == nil {
		thing.Tier = new("standard")
	}
	if *thing.Tier != "archive" {
		thing.Endpoint = new(thing.Name + ".example.org")
	}
	if thing.Public == nil {
		thing.Public = new(false)
	}
	if thing.Owner != nil && *thing.Owner == "" {
		thing.Owner = nil
	}
	if thing.Schedule != nil {
		thing.Schedule = new(strings.ToUpper(*thing.Schedule))
	}
	if thing.Zones == nil {
		thing.Zones = []string{"any"}
	}
	for index, rule := range thing.Rules {
		thing.Rules[index].ID = fmt.Sprint("rule-", rule.Port)
	}
}

func fileOf(id string) string { return filepath.Join(os.Getenv("LAB_API"), id+".json") }
