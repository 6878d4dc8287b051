"""A seeded story: what people do on a tracker, and what goes wrong meanwhile."""

import math
import random
import re
from datetime import timedelta
from difflib import unified_diff

from tests import samples
from tests.action.stories.sides import ActionSide, ServerSide
from tests.fake_github.world import now
from tests.service.test_provider_knowledge import FILES

STEPS = 12
MAX_ISSUES = 7
SIZE = samples.result_error(".size: was null, but now cty.NumberIntVal(5)")
OUTPUTS = {
    "case": samples.CASE_CHANGE,
    "case on 1.2.0": samples.with_version(samples.CASE_CHANGE, "1.2.0"),
    "case on 1.4.0": samples.with_version(samples.CASE_CHANGE, "1.4.0"),
    "size": SIZE,
    "counter": samples.COUNTER,
    "headline": samples.HEADLINE_ONLY,
}
SETTINGS = ["", "", "labels: {waiting: needs-info}", "explain: author"]
COMMANDS = [
    "",
    "none",
    "not-duplicate",
    "help",
    "note Use lower case.",
    "note Known.",
    "note",
    "value-overridden",
    "me",
]
# Only stories with `own_words` draw from these, so that a pinned seed still tells the story that once failed.
API_ERRORS = {"own rule's error": samples.api_error(403), "unknown error": samples.api_error(500)}
RESOURCE_LABELS = ["labels: {resources: {example_team: team}}"]
ON_THE_FIX = ["fixed 1.3.5", "fixed 1.3.5", "not-fixed", "not-fixed"]
READS = {"log": "/gists?/", "source": "/_codeload/", "changelog": "CHANGELOG", "tree": "/git/trees/"}


class Story:
    def __init__(self, github, server, directory, seed, *, reads_fail=True, own_words=True):
        self._github, self._random, self._reads_fail = github, random.Random(seed), reads_fail
        self._now, self.told = now() + timedelta(minutes=1), []
        self._texts = OUTPUTS | {"request": samples.UNRELATED}
        self._texts |= {
            f"link to {name}": f"The log: {github.uploads.gist(OUTPUTS[name])}" for name in ("case", "size")
        }
        self._texts |= API_ERRORS if own_words else {}
        self._commands = COMMANDS + ON_THE_FIX * own_words
        settings = self._random.choice(SETTINGS + RESOURCE_LABELS * own_words)
        self._has_schedule = self._random.random() < 0.7
        self._elsewhere = github.create_repository(f"other{seed}/terraform-provider-other")
        served, acted = (github.create_repository(f"{side}{seed}/terraform-provider-example") for side in ("s", "a"))
        backlog = [self._text() for _ in range(self._random.randrange(3))]
        for repo in (served, acted):
            repo.put_files(
                FILES | {".github/tf-triage.yml": f"summary: off\n{samples.OWN_RULE}{settings}"}, tag="v1.2.0"
            )
            for name in backlog:
                repo.open_issue(self._texts[name])
        self.told.append(f"settings {settings!r}, schedule {self._has_schedule}, backlog {backlog}")
        self._sides = [ServerSide(served, server), ActionSide(acted, directory, has_schedule=self._has_schedule)]
        for repo in (served, acted):
            repo.now = lambda: self._now
        # Without a cache, only an answered issue shows the Action since when it is installed. Nobody touches this one.
        self._first = len(backlog) + 1
        self._do("a first report", lambda repo: repo.open_issue(samples.PERPETUAL_DIFF))
        self._work()

    def tell(self):
        """Returns how the two sides differ once it has settled."""
        for _ in range(STEPS):
            self._now += timedelta(minutes=10)
            mishap = self._random.choices([None, self._cancel, self._lose_cache, self._fail_a_read], [6, 2, 1, 2])[0]
            if mishap:
                mishap()
            else:
                self._event()
            self._work()
            if self._random.random() < 0.2:
                self._catch_up()
        self._catch_up()
        return "\n".join(unified_diff(*(side.shown() for side in self._sides), "server", "Action", n=2, lineterm=""))

    def _work(self, before_each=lambda: None):
        self._now += timedelta(seconds=1)
        order = self._random.choice([lambda number: number, lambda number: -number])
        for side in self._sides:
            before_each()
            side.work(order)
        self._github.faults.clear()

    def _catch_up(self):
        self._now += timedelta(minutes=10)
        self.told.append("time passes")
        for side in self._sides:
            side.catch_up()

    # Mishaps

    def _cancel(self):
        self.told.append("at once:")
        number = self._number()
        for _ in range(self._random.randint(2, 3)):
            self._now += timedelta(seconds=1)
            self._event(number if self._random.random() < 0.8 else None)
        self.told.append("(until here)")

    def _lose_cache(self):
        position = self._random.choice([None, self._random.random()])
        self.told.append("the cache is lost" if position is None else "the cache is damaged")
        for side in self._sides:
            side.lose_cache(position)
        self._event()

    def _fail_a_read(self):
        if not self._reads_fail:
            return self._event()
        # With no scheduled run, only the run's own second try mends anything.
        read = self._random.choice(["log", *READS]) if self._has_schedule else "log"
        times = self._random.choice([2, math.inf]) if self._has_schedule else 2  # a gist has two addresses
        self.told.append(f"the {read} fails ({times}) for:")
        stood, number = self._diagnosed(), self._number()
        takes_nothing = number and self._random.random() < 0.5
        if takes_nothing:
            self._say(number, *self._random.choice([("+1", "stranger"), ("/explain note Seen.", "maintainer")]))
        else:
            self._event()
        self._sides[0].lose_cache()
        self._work(lambda: (self._github.faults.clear(), self._github.faults.fail(502, path=READS[read], times=times)))
        assert not takes_nothing or stood <= self._diagnosed(), [*self.told, stood - self._diagnosed()]
        return self._catch_up()

    def _diagnosed(self):
        """All that a failed read must leave standing."""
        telling = ("cause:", "Where to look", "ixed in", "Reported before", "Possible regression")
        return {
            (side.repo.owner, issue.number, said)
            for side in self._sides
            for issue in side.repo.visible_issues
            for said in (*issue.labels, *(one for c in issue.bot_comments for one in telling if one in c.body))
        }

    # What people do

    def _event(self, number=None):
        issues = self._sides[0].repo.issues
        if number not in (issue.number for issue in self._sides[0].repo.visible_issues):
            number = self._number()
        if number is None or (len(issues) < MAX_ISSUES and self._random.random() < 0.35):
            return self._open()
        weights = {self._edit: 3, self._toggle: 3, self._remove: 1, self._reply: 3, self._command: 5, self._unlabel: 2}
        weights[self._take_back_note] = 2
        return self._random.choices(list(weights), list(weights.values()))[0](number)

    def _open(self):
        name = self._text()
        if self._random.random() < 0.9:
            return self._do(f"open: {name}", lambda repo: repo.open_issue(self._texts[name]))
        at = self._random.choice([self._now, self._now - timedelta(days=9)])
        moved = f"transfer here, opened at {at:%d %H:%M}: {name}"
        return self._do(moved, lambda repo: self._elsewhere.open_issue(self._texts[name], at=at).transfer(repo))

    def _edit(self, number):
        name = self._text()
        self._do(f"edit #{number}: {name}", lambda repo: repo.issues[number].edit(self._texts[name]))

    def _toggle(self, number):
        if self._sides[0].repo.issues[number].closed_at:
            return self._do(f"reopen #{number}", lambda repo: repo.issues[number].reopen())
        reason = self._random.choice(["completed", "completed", "not_planned"])
        return self._do(f"close #{number} as {reason}", lambda repo: repo.issues[number].close(reason))

    def _remove(self, number):
        if self._random.random() < 0.5:
            return self._do(f"delete #{number}", lambda repo: repo.issues[number].delete())
        return self._do(f"transfer #{number} away", lambda repo: repo.issues[number].transfer(self._elsewhere))

    def _reply(self, number):
        name = self._text()
        self._say(number, self._texts[name], self._random.choice(["reporter", "reporter", "stranger"]), name)

    def _command(self, number):
        by = self._random.choices(["maintainer", "reporter", "stranger"], [8, 1, 1])[0]
        last = self._peoples_comments(self._sides[0].repo, number)[-1:]
        form = self._random.choice([*self._commands, "LINK", "OUTPUT", "DUPLICATE"])
        if form == "LINK" and last:
            link = lambda repo: self._peoples_comments(repo, number)[-1].html_url  # noqa: E731
            self._do(
                f"{by} on #{number}: /explain LINK",
                lambda repo: repo.issues[number].comment(f"/explain {link(repo)}", by=by),
            )
        elif form == "DUPLICATE":
            self._say(number, f"Duplicate of #{self._number()}", by)
        else:
            self._say(
                number,
                f"/explain\n{SIZE}" if form in ("LINK", "OUTPUT") else f"/explain {form}",
                by,
                f"/explain {form}",
            )

    def _unlabel(self, number):
        labels = set.intersection(*(set(side.repo.issues[number].labels) for side in self._sides))
        if not labels:
            return self._command(number)
        label = self._random.choice(sorted(labels))
        return self._do(f"remove {label} from #{number}", lambda repo: repo.issues[number].unlabel(label))

    def _take_back_note(self, _):
        def notes(repo):
            comments = (comment for issue in repo.visible_issues for comment in issue.comments)
            return [comment for comment in comments if re.match("/explain (note|fixed|not-fixed)", comment.body)]

        if not (found := notes(self._sides[0].repo)):
            return self._say(self._number(), "/explain note Fixed on main.", "maintainer")
        place = self._random.randrange(len(found))
        about = f"{found[place].body!r} on #{found[place].issue.number}"
        if self._random.random() < 0.5:
            return self._do(f"delete {about}", lambda repo: notes(repo)[place].delete())
        return self._do(f"reword {about}", lambda repo: notes(repo)[place].edit("/explain note Reworded."))

    def _say(self, number, body, by, name=None):
        self._do(f"{by} on #{number}: {name or body}", lambda repo: repo.issues[number].comment(body, by=by))

    def _do(self, words, action):
        self.told.append(words)
        for side in self._sides:
            action(side.repo)

    def _peoples_comments(self, repo, number):
        return [one for one in repo.issues[number].comments if one.author not in self._github.bot_logins]

    def _text(self):
        return self._random.choice(["case", "case", *self._texts])

    def _number(self):
        numbers = [issue.number for issue in self._sides[0].repo.visible_issues if issue.number != self._first]
        return self._random.choice(numbers) if numbers else None
