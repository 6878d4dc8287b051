// Package kit holds what the scenarios share: a stand-in API, and a correct resource, lab_thing, in each SDK.
// A scenario adds attributes to that resource, and plants its bug.
package kit

import (
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Lab is one build of the provider, chosen by the environment.
type Lab struct {
	API       *API
	SDK       *SDKResource
	Framework *FrameworkResource
	// Fixed asks for the rule's fix, and Harmful for the change that the rule warns against.
	Fixed, Harmful bool
	// Previous is the release before the one with the bug.
	Previous bool
	// Strict is SDKv2 without Terraform's tolerance for results that differ from the plan.
	Strict bool
}

// OnRequest adds provider code, for both SDKs, that runs on each request before it is sent.
func (lab *Lab) OnRequest(expand func(request Object)) { lab.API.onRequest = expand }

// OnResponse adds provider code, for both SDKs, that runs on each response before it is stored.
func (lab *Lab) OnResponse(flatten func(remote Object)) { lab.API.onResponse = flatten }

var scenarios = map[string]func(*Lab){}

// Scenario registers a scenario under the name of the calling file.
func Scenario(plant func(*Lab)) bool {
	_, file, _, _ := runtime.Caller(1)
	scenarios[strings.TrimSuffix(filepath.Base(file), ".go")] = plant
	return true
}

// Load builds the scenario that LAB_SCENARIO names, in the release that LAB_RELEASE names.
func Load() *Lab {
	plant, known := scenarios[os.Getenv("LAB_SCENARIO")]
	if !known {
		log.Fatalf("LAB_SCENARIO must name a file in scenarios/, not %q", os.Getenv("LAB_SCENARIO"))
	}
	api, release := &API{}, os.Getenv("LAB_RELEASE")
	lab := &Lab{
		API:       api,
		SDK:       newSDKResource(api),
		Framework: newFrameworkResource(api, os.Getenv("LAB_BUILD") != "framework-no-readback"),
		Fixed:     release == "fixed",
		Harmful:   release == "harmful",
		Previous:  release == "previous",
		Strict:    os.Getenv("LAB_BUILD") == "sdkv2-strict",
	}
	lab.SDK.EnableLegacyTypeSystemApplyErrors = lab.Strict
	plant(lab)
	return lab
}
