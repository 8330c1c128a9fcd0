"""The lessons of Squint."""

from bot.features.lessons.values import Course, Lesson
from bot.values.language import N_

_LESSONS = (
    Lesson(
        title=N_("Tricks and trump"),
        deal=1,
        move="play 4H",
        task=N_(
            "Everybody plays a card, of the first card's suit if they can. The highest **trump** "
            "wins this **trick**, or else the highest of that suit. Hearts are trump, and you have "
            "no clubs. Win it."
        ),
        retry=N_("Allowed, but only a trump can beat the {AC}."),
        praise=N_(
            "Yours, so you start the next trick. A deal has ten, and the last counts as two."
        ),
    ),
    Lesson(
        title=N_("Showing a card"),
        deal=2,
        move="show AH",
        also_right=("show KH", "show QH", "show 9H", "show 7H"),
        task=N_(
            "Each deal starts with everybody showing a card of the suit that they want as trump. "
            "Those suits decide who plays with whom. Show any card of your best suit."
        ),
        retry=N_("You have more hearts, and high ones too."),
        praise=N_(
            "The only pair to show the same suit are a **duo**. The side that takes 6 tricks or "
            "more scores 10 a trick."
        ),
    ),
    Lesson(
        title=N_("The squint"),
        deal=2,
        move="discard 3D",
        task=N_(
            "Two spare cards are the **squint**. In a duo, each partner takes one and discards "
            "one. Empty a suit, so that you can trump it later."
        ),
        retry=N_("You hold more of that suit. Look for a card that is alone."),
        praise=N_("Now you can play a trump whenever a trick starts with a diamond."),
    ),
    Lesson(
        title=N_("A solo"),
        deal=3,
        move="misere",
        task=N_(
            "Only your suit was shown just once, so you play **solo**: for most tricks with it as "
            "trump, or for none in a **misère**. Without the squint, scores double. Your cards are "
            "very low."
        ),
        retry=N_("Cards this low would hardly take a trick. Aim for none."),
        retries={"squint": N_("Safe, but you need no better cards, and would miss the double.")},
        praise=N_(
            "A misère has no trump, so these cards will lose every trick. That scores 25, doubled "
            "to 50."
        ),
    ),
    Lesson(
        title=N_("A nolo"),
        deal=4,
        move="play 3C",
        task=N_(
            "If the suits shown make no solo or duo, it is a **nolo**: no trump, and no sides. "
            "Taking no trick scores 25, and you have none so far. Keep it so."
        ),
        retry=N_("That would take the trick. Play lower."),
        praise=N_(
            "Still none. Players who do take tricks score 5 for each that holds no card of the "
            "**penalty suit**, here hearts. A game goes to 250."
        ),
    ),
)

COURSE = Course(_LESSONS, author="David Parlett")
