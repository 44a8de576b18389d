"""What a user does in the installed add-on: `blender --python stories.py -- STORY`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
import artist_stories
import lab
import lesson
import room_stories
import scene_stories
import study_stories
import walkies

STORIES = {
    **vars(scene_stories),
    **vars(room_stories),
    **vars(study_stories),
    **vars(artist_stories),
    "classroom": lesson.trainee,
    "coached": lesson.coached,
    "dog": walkies.by_controller,
    "dog_by_mouse": walkies.by_mouse,
}

lab.play(STORIES[sys.argv[-1]]())
