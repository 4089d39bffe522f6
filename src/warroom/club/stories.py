"""Battle stories, which anyone may read."""

from typing import Annotated, Any

from msgspec import Struct

from warroom.club.clerical import ClericalEvent
from warroom.engine.actions import Action, Choices
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.records import EVERYONE
from warroom.engine.refusal import Refusal
from warroom.engine.state import Player
from warroom.engine.text import sentence
from warroom.engine.view import View

STORY = "story"
MOST_STORIES = 300
MOST_LINES = 400
_MOST_CHARACTERS = 4000


class Story(Struct, frozen=True):
    teller: str
    chapter: int
    title: str
    paragraphs: tuple[str, ...]
    picture: str


class StoryTold(ClericalEvent, frozen=True, tag="story_told"):
    teller: Player

    def words(self) -> str:
        return sentence(f"{self.teller} added a story to the chronicle.")


class Tell(Action, frozen=True, tag="tell"):
    """Adds a story to the chronicle. `picture` is the name that sending a photo gave."""

    label = "Tell a story"
    is_clerical = True
    title: Annotated[str, about("Title", min_length=1, max_length=80)]
    paragraphs: Annotated[
        tuple[Annotated[str, about("A paragraph", max_length=_MOST_CHARACTERS)], ...], about("The story")
    ] = ()
    picture: Annotated[str, about("Photo", max_length=24)] = ""

    def check(self, view: View[Any], subject: str) -> None:
        length = sum(map(len, self.paragraphs))
        if length > _MOST_CHARACTERS:
            raise Refusal(f"A story is at most {_MOST_CHARACTERS:,} characters, and that is {length:,}.")
        if len(self.paragraphs) > MOST_LINES:
            raise Refusal(f"A story is at most {MOST_LINES} lines, and that is {len(self.paragraphs):,}.")
        if len(view.stories) >= MOST_STORIES:
            raise Refusal(f"The chronicle holds at most {MOST_STORIES} stories; take one down first.")

    def apply(self, context: MoveContext[Any]) -> None:
        campaign = context.campaign
        teller = context.person(context.seat)
        campaign.stories_told += 1
        campaign.stories[campaign.stories_told] = context.player_id or context.seat
        paragraphs = tuple(paragraph for paragraph in self.paragraphs if paragraph)
        story = Story(sentence(str(teller)), campaign.chapter, self.title, paragraphs, self.picture)
        context.record(STORY, EVERYONE, campaign.stories_told, story)
        context.emit(StoryTold(teller))


def removable(view: View[Any]) -> list[int]:
    """Lists the numbers of the stories that the viewer may take down."""
    return [number for number, teller in view.stories.items() if view.is_gamesmaster or teller == view.me]


class Untell(Action, frozen=True, tag="untell"):
    """Takes down a story of your own or, for a gamesmaster, anyone's. Its photo is deleted."""

    label = "Take it down"
    warning = "Take this story down, and delete its photo?"
    is_clerical = True
    story: Annotated[str, one_of("stories", "Story")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        labels = {str(number): f"Story {number}" for number in removable(view)}
        return {"stories": Choices(labels, lambda _: "That story is not yours to take down, or is down already.")}

    def apply(self, context: MoveContext[Any]) -> None:
        del context.campaign.stories[int(self.story)]
        context.record(STORY, EVERYONE, int(self.story), None)
