"""A Blender scene of the stage's own, with the set and the cast in it."""

import math
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import bpy

from ..base.intent import (
    BoardCue,
    Cue,
    CurtainCue,
    FadeCue,
    Intent,
    ListenerCue,
    MenuCue,
    PlaceCue,
    PropCue,
    RingsCue,
    SlideCue,
    SubtitleCue,
    TimerCue,
)
from ..base.observation import Head, Observation
from ..clips.library import Library
from ..scenery.rings import floor_rings
from ..session.setup import Setup
from .board import Board
from .character import Character
from .crowd.crowd import Crowd
from .detail import DETAILS, CastRota
from .dog import DogCharacter
from .look import BUILT_IN_LIGHT, apply_look, load_daylight
from .menu import Menu
from .ownership import hand_to_user, owned_by, remove_owned
from .places import Places
from .projection import Projection
from .props import Props
from .sets import add_scenery
from .veil import Veil

NEAR_CLIP_M, FAR_CLIP_M = 0.05, 1000.0
_NOBODY_NEAR_M = 3.0


class Theatre:
    """Nothing of the user's is touched, and `remove` takes away all that was made."""

    def __init__(self, setup: Setup, name: str = "Affect Stage", *, for_keeps: bool = False) -> None:
        self._owner = uuid.uuid4().hex
        self._rings_of, self._is_curtained = "", False
        self.intents: Sequence[Intent] = ()
        self._rota: CastRota | None = None
        self._rings: list[bpy.types.Object] = []
        self.light = BUILT_IN_LIGHT if for_keeps else load_daylight(bpy.context.preferences)
        with self.building():
            self.scene = bpy.data.scenes.new(name)
            self.collection = self.scene.collection
            apply_look(self.scene, self.light)
            self.places = Places(setup.layout, setup.settings.set_file, self.collection)
            self.veil = Veil(self.collection) if setup.layout.places and not for_keeps else None
            self.recast(setup)
            deck = setup.deck()
            self.projection = Projection(deck, self.collection) if deck else None
            self._board = None if for_keeps else Board(self.collection)
            is_told = "choose" in setup.scene.commands and not for_keeps
            self._subtitles = Board(self.collection, is_low=True) if is_told or self.veil else None
            self.menu = Menu(self.collection, str(setup.materials)) if is_told else None

    @contextmanager
    def building(self) -> Iterator[None]:
        """Whatever the block makes belongs to the theatre. If it fails, the theatre is removed."""
        try:
            with owned_by(self._owner):
                yield
        except BaseException:
            self.remove()
            raise

    def recast(self, setup: Setup) -> None:
        """Replaces the characters, and keeps the set."""
        remove_owned(self._cast_owner)
        library = Library(setup.library) if setup.library and setup.library.is_dir() else None
        with owned_by(self._cast_owner):
            self.characters = {
                role.avatar: (Character if role.legs == 2 else DogCharacter)(
                    setup.cast[role.member],
                    self.collection,
                    role.outfit,
                    [clip for clip in setup.index if clip.legs == role.legs],
                    library,
                )
                for role in setup.layout.roles
            }
            self._upright = {role.avatar for role in setup.layout.roles if role.legs == 2}
            self.props = Props(setup.layout, self.collection, self.characters)
            self._away: set[str] = set()
            listeners = setup.layout.listeners
            self.crowd = Crowd(listeners, self.collection, setup.index, library) if listeners else None

    def go_live(self) -> CastRota:
        """For a stage that one person watches, frame after frame. The rota says who is posed in each."""
        with owned_by(self._cast_owner):
            for character in self.characters.values():
                character.go_live(self.scene.view_layers[0])
            if self.crowd:
                self.crowd.go_live()
        self._rota = CastRota()
        return self._rota

    def add_camera(self, name: str, lens_mm: float) -> bpy.types.Object:
        camera = bpy.data.objects.new(name, bpy.data.cameras.new(name))
        camera.data.lens, camera.data.clip_start, camera.data.clip_end = lens_mm, NEAR_CLIP_M, FAR_CLIP_M
        self.collection.objects.link(camera)
        self.scene.camera = camera
        return camera

    def show(self, intents: Sequence[Intent], head: Head | None, seconds: float, *, everyone: bool = False) -> None:
        """`seconds` have passed since the last call. With no head, the board stays where it is.

        Once live, characters out of the head's view are posed less often, unless it is for `everyone`.
        """
        self.intents = intents
        due = self._rota.due(intents, head, seconds) if self._rota and not everyone else self.characters
        for intent in intents:
            if intent.away != (intent.avatar in self._away):
                self._away ^= {intent.avatar}
                self.characters[intent.avatar].vanish(intent.away or self._is_curtained)
            if not intent.away and intent.avatar in due:
                far_m = math.dist(head.position[:2], (intent.x, intent.y)) if head and not everyone else 0.0
                self.characters[intent.avatar].apply(intent, far_m)
            if intent.avatar == self._rings_of:
                for part in self._rings:
                    part.location = intent.x, intent.y, 0.0
                    part.rotation_euler.z = math.radians(intent.yaw_deg)
        if head and self._board:
            standing = (one for one in intents if not one.away and one.avatar in self._upright)
            apart = [math.dist(head.position[:2], (one.x, one.y)) for one in standing]
            for board in filter(None, (self._board, self._subtitles)):
                board.follow(head, seconds, min(apart, default=_NOBODY_NEAR_M))
            if self.menu:
                self.menu.follow(head)

    def show_crowd(self, time_s: float, view: Head | None) -> None:
        """What runs by the clock: props and listeners. Those out of `view` are posed less often."""
        self.props.show(time_s, () if self._is_curtained else self.intents)
        if self.crowd:
            self.crowd.show(time_s, view, self._rota.detail if self._rota else DETAILS[0])

    def follow(self, time_s: float, participant: Observation, view: Head | None) -> None:
        """What goes with the participant's hands, and with the camera."""
        self.props.follow(participant)
        if self.veil:
            self.veil.show(time_s, view)

    def take(self, cue: Cue) -> None:
        """Takes the Cues that are seen, and passes over the rest."""
        if isinstance(cue, ListenerCue) and self.crowd:
            self.crowd.take(cue)
        elif isinstance(cue, SlideCue | TimerCue) and self.projection:
            self.projection.take(cue)
        elif isinstance(cue, BoardCue) and self._board:
            self._board.show(cue)
        elif isinstance(cue, SubtitleCue) and self._subtitles:
            self._subtitles.show(BoardCue(cue.speaker * cue.is_shown, cue.text))
        elif isinstance(cue, MenuCue) and self.menu:
            self.menu.cue = cue
        elif isinstance(cue, PropCue):
            self.props.take(cue)
        elif isinstance(cue, PlaceCue):
            self.places.show(cue.place)
        elif isinstance(cue, FadeCue) and self.veil:
            self.veil.cue = cue
        elif isinstance(cue, CurtainCue):
            self._is_curtained = True
            for gone in (SubtitleCue(""), MenuCue(""), FadeCue()):
                self.take(gone)
            for character in self.characters.values():
                character.vanish()
            if self.crowd:
                self.crowd.vanish()
        elif isinstance(cue, RingsCue):
            remove_owned(self._rings_owner)
            self._rings_of, self._rings = cue.avatar, []
            if cue.radii:
                with owned_by(self._rings_owner):
                    self._rings = add_scenery(floor_rings(cue.radii, cue.front_stretch), self.collection)

    def raise_curtain(self) -> None:
        """Undoes a CurtainCue, for someone who scrubs back over it."""
        self._is_curtained = False
        for name, character in self.characters.items():
            character.vanish(name in self._away)
        if self.crowd:
            self.crowd.vanish(False)

    def keep(self) -> None:
        hand_to_user(self._owner)
        hand_to_user(self._cast_owner)

    def remove(self) -> None:
        for owner in (self._owner, self._cast_owner, self._rings_owner):
            remove_owned(owner)

    @property
    def _cast_owner(self) -> str:
        return self._owner + " cast"

    @property
    def _rings_owner(self) -> str:
        return self._owner + " rings"
