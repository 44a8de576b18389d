"""One participant's way through their plan. It reads no clock and draws nothing, so live and dry runs share it."""

import math
from contextlib import suppress
from pathlib import Path

from ...base.errors import InputError
from ...base.page import BACK, Page
from ...base.times import clock
from ...session.recording import Recording
from ...session.setup import Setup, new_setup
from ..protocols.plan import Step
from ..protocols.protocol import BREAK, CONSENT, QUESTIONNAIRE, TRIAL
from ..questionnaires.definition import BACK_LABEL, Questionnaire
from .folder import Participant
from .journal import DECLINED, DONE, INTERRUPTED, REPEATED, SKIPPED, WITHDREW, Attempt


class Sitting:
    def __init__(self, participant: Participant) -> None:
        self.participant, self._journal, self._steps = participant, participant.journal, participant.plan.steps
        self.is_trial_due = False
        """The participant is ready. Whoever drives this calls `begin_trial`, and then `end_trial`."""
        self._waited_s, self.asks_to_go_on = 0.0, False
        self._journal.add("sitting")
        if (running := self._journal.running) and running.folder:
            self.end_trial()
        self._open()

    @property
    def step(self) -> Step | None:
        """None once it is over."""
        position = self._journal.position
        return None if self._journal.left or position >= len(self._steps) else self._steps[position]

    @property
    def outcome(self) -> str:
        said = {"complete": "has finished", "unfinished": "can be resumed", WITHDREW: "has left the study"}
        return f"{self.participant.id} {said.get(self.participant.status, 'has not agreed to take part')}."

    @property
    def seconds_left(self) -> float:
        """Of a break."""
        return max(0.0, self.step.seconds - self._waited_s) if self.step else 0.0

    @property
    def page(self) -> Page:
        words, step = self.participant.words, self.step
        if step is None:
            return Page(words["thanks"])
        if self.asks_to_go_on:
            return Page(words["stopped"], choices=(words["next"], words["leave"]))
        if step.kind == QUESTIONNAIRE:
            page = self._questionnaire(step).pages()[len(self._running.answers)]
            return page._replace(back=words["back"]) if page.back == BACK_LABEL else page
        if step.kind == TRIAL:
            if self.is_trial_due:
                return Page(words["loading"])
            return Page(step.title or words["ready"], step.text, (words["begin"],))
        if step.kind == BREAK and (left_s := math.ceil(self.seconds_left)):
            return Page(step.title or words["break"], step.text, footer=clock(left_s))
        choices = (words["agree"], words["decline"]) if step.kind == CONSENT else (words["next"],)
        return Page(step.title or (words["break"] if step.kind == BREAK else ""), step.text, choices)

    def wait(self, seconds: float) -> None:
        self._waited_s += seconds

    def offer_to_leave(self) -> None:
        self.asks_to_go_on, self.is_trial_due = self.step is not None, False

    def choose(self, choice: int) -> None:
        """The place of a choice on the page, or BACK."""
        if (step := self.step) is None or not self.page.choices:
            return
        if self.asks_to_go_on:
            self.asks_to_go_on = False
            if choice == 1:
                self._leave(step)
        elif step.kind == QUESTIONNAIRE:
            self._answer(self._questionnaire(step), choice)
        elif choice == BACK:
            return
        elif step.kind == TRIAL:
            self.is_trial_due = True
        elif step.kind == CONSENT and choice == 1:
            self._leave(step)
        else:
            self._go(DONE, self._journal.position + 1)

    def setup(self) -> Setup:
        step, library = self.step, self.participant.library
        assert step and step.kind == TRIAL
        done = [one for one in self._journal.attempts if one.folder and one.status == DONE]
        earlier = [self.participant.folder / one.folder for one in reversed(done) if one.step < self._journal.position]
        return new_setup(step.scene, step.settings, step.seed, Path(library) if library else None, earlier)

    def begin_trial(self) -> Path:
        """The folder to record it in. An earlier attempt stays beside it."""
        step, position = self.step, self._journal.position
        assert step and step.kind == TRIAL
        number = 1 + sum(attempt.step == position and attempt.folder != "" for attempt in self._journal.attempts)
        name = f"trial-{step.trial:02}_{step.name}" + (f"_attempt-{number}" if number > 1 else "")
        self._journal.add("begin", step=position, attempt=number, folder=name)
        return self.participant.folder / name

    def end_trial(self) -> None:
        """Goes on if the recording came to its own end. If not, the trial is still to do."""
        ended_by = None
        with suppress(InputError):
            recording = Recording(self.participant.folder / self._running.folder)
            ended_by = recording.measures().get("ended_by") if recording.is_complete else None
        is_done = ended_by not in (None, "operator")
        self._go(DONE if is_done else INTERRUPTED, self._journal.position + is_done)
        self.asks_to_go_on = ended_by == "participant"

    def finish_trial(self) -> None:
        """The operator has ended it early, and it counts."""
        self._go(DONE, self._journal.position + 1)

    def skip(self) -> None:
        """A trial takes the questionnaires about it along."""
        if (step := self.step) is None:
            return
        if step.kind == CONSENT:
            raise InputError("Consent cannot be skipped. The participant must answer it.")
        position = self._journal.position + 1
        if step.kind == TRIAL:
            position = 1 + max(place for place, other in enumerate(self._steps) if other.trial == step.trial)
            if self._journal.running is None:
                self._journal.add("begin", step=self._journal.position, attempt=0, folder="")
        self._go(SKIPPED, position)

    @property
    def repeatable(self) -> int | None:
        """The step of the trial that is running, or else of the last that was begun."""
        begun = [attempt.step for attempt in self._journal.attempts if self._steps[attempt.step].kind == TRIAL]
        return begun[-1] if begun and not self._journal.left else None

    def repeat(self) -> None:
        if (position := self.repeatable) is None:
            raise InputError("There is no trial to repeat yet.")
        self._go(REPEATED, position)

    def note(self, text: str) -> None:
        self._journal.add("note", text=text)

    @property
    def _running(self) -> Attempt:
        assert self._journal.running
        return self._journal.running

    def _leave(self, step: Step) -> None:
        has_had_a_trial = any(attempt.folder for attempt in self._journal.attempts)
        self._journal.add("leave", how=DECLINED if step.kind == CONSENT and not has_had_a_trial else WITHDREW)

    def _questionnaire(self, step: Step) -> Questionnaire:
        return self.participant.questionnaires[step.questionnaire]

    def _answer(self, questionnaire: Questionnaire, choice: int) -> None:
        answered = len(self._running.answers)
        if choice != BACK:
            item = questionnaire.items[answered]
            self._journal.add("answer", item=item.name, value=item.choices[choice].value)
            self._open()
        elif answered:
            self._journal.add("take_back", item=questionnaire.items[answered - 1].name)

    def _go(self, status: str, position: int) -> None:
        self._journal.add("end", status=status, next=position)
        self._waited_s, self.is_trial_due, self.asks_to_go_on = 0.0, False, False
        self._open()

    def _open(self) -> None:
        """Begins the step that is due, unless it is a trial; and ends a questionnaire that is all answered."""
        journal, step = self._journal, self.step
        if step is None or step.kind == TRIAL:
            return
        own = [attempt for attempt in journal.attempts if attempt.step == journal.position]
        if journal.running is None:
            # After a repeat, what lies between that trial and the next is not gone through twice.
            if not step.trial and any(attempt.status in (DONE, SKIPPED) for attempt in own):
                self._go(DONE, journal.position + 1)
                return
            trials = [
                one.number for one in journal.attempts if one.folder and self._steps[one.step].trial == step.trial
            ]
            journal.add("begin", step=journal.position, attempt=trials[-1] if trials else len(own) + 1, folder="")
        elif step.kind == QUESTIONNAIRE and len(self._running.answers) == len(self._questionnaire(step).items):
            self._go(DONE, journal.position + 1)
