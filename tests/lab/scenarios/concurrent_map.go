/*
# Each request writes to a map that all resources share.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
  resource "lab_thing" "other" {
    name = "other"
  }
bugs:
  - builds: [sdkv2]
    rule: panic-concurrent-map
    seen_in: crash
    shows: concurrent map writes
    workaround:
      Run plan and apply with `-parallelism=1`.: [apply: -parallelism=1]
*/

package scenarios

import (
	"sync"
	"sync/atomic"
	"time"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	client := struct {
		mutex   sync.Mutex
		headers map[string]string
	}{headers: map[string]string{}}
	setHeader := func(name string) {
		if lab.Fixed {
			// fix: both
			client.mutex.Lock()
			defer client.mutex.Unlock()
			// end
		}
		client.headers["X-Object"] = name
	}

	// The race is made certain: a request waits a moment for another, and then both keep writing.
	var running atomic.Int32
	lab.OnRequest(func(request kit.Object) {
		running.Add(1)
		defer running.Add(-1)
		patience := time.Second
		for start := time.Now(); time.Since(start) < patience; {
			if running.Load() < 2 {
				time.Sleep(time.Millisecond)
				continue
			}
			if !lab.Fixed {
				patience = time.Minute
			}
			setHeader(request.String("name"))
		}
	})
})
