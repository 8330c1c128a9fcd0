"""The lessons of Euchre."""

from bot.features.lessons.values import Course, Lesson
from bot.values.language import N_

_NOT_ALONE = N_("The right suit, but with two weak cards you want your partner's help.")

_LESSONS = (
    Lesson(
        title=N_("A trick"),
        deal=1,
        move="play AH",
        task=N_(
            "Everybody plays one card: that is a **trick**. The highest card of the suit that was "
            "played first wins it. Aces are high. Win this one."
        ),
        retry=N_("The {KH} is higher. Try your other heart."),
        praise=N_(
            "The trick is yours, so you **lead**: you play first to the next. You and your "
            "partner, who sits opposite, want three of the five tricks."
        ),
    ),
    Lesson(
        title=N_("Following suit"),
        deal=2,
        move="play 9C",
        offers_every_card=True,
        task=N_(
            "You must **follow suit**: if you hold a card of the suit that was led, you have to "
            "play one. Here clubs were led."
        ),
        retry=N_("You still hold a club, so it has to be that."),
        praise=N_(
            "Right. Your partner's {AC} won, and partners count their tricks together. In a game, "
            "cards that you may not play are greyed out."
        ),
    ),
    Lesson(
        title=N_("The trump suit"),
        deal=3,
        move="play 9S",
        task=N_(
            "In each deal one suit is **trump** and beats the others. Here it is spades. You have "
            "no diamonds, so you may play any card. Win the trick."
        ),
        retry=N_("Allowed, but only a trump can beat the {AD}."),
        praise=N_(
            "Even the lowest trump beats an Ace of another suit. If several are played, the "
            "highest wins."
        ),
    ),
    Lesson(
        title=N_("The right bower"),
        deal=4,
        move="play JH",
        task=N_(
            "The Jack of trump is the **right bower**, the highest card of all. Hearts are trump "
            "now. Beat the {AH}."
        ),
        retry=N_("The Queen stays below the Ace. Try the Jack."),
        praise=N_("The right bower beats even the Ace of trump."),
    ),
    Lesson(
        title=N_("The left bower"),
        deal=5,
        move="play JD",
        offers_every_card=True,
        task=N_(
            "The other Jack of the same colour is the **left bower**. It leaves its suit and "
            "becomes the second-highest trump. Hearts are trump, and were led. Follow suit."
        ),
        retry=N_("One of your cards counts as a heart. Look for a red Jack."),
        praise=N_(
            "The {JD} counts as a heart, and wins. From the top, trump runs {JH}, {JD}, {AH}, "
            "{KH}, {QH}, {TH}, {9H}."
        ),
    ),
    Lesson(
        title=N_("Calling trump"),
        deal=6,
        move="order",
        task=N_(
            "Each deal starts with a card turned up. **Order up** calls its suit as trump, and "
            "your side then needs three tricks. Three high spades are enough to try."
        ),
        retry=N_("Your spades are too good to pass."),
        retries={"order alone": _NOT_ALONE},
        praise=N_(
            "Spades are trump, and the dealer may swap a card for the {TS}. Three or four tricks "
            "score 1 point, all five 2. A game goes to 10."
        ),
    ),
    Lesson(
        title=N_("Passing"),
        deal=7,
        move="pass",
        task=N_(
            "A side that calls trump and takes fewer than three tricks is **euchred**: the other "
            "side scores 2. A heart is turned up. What do you say?"
        ),
        retry=N_("You hold no hearts, so you would probably be euchred."),
        praise=N_(
            "Wise. The others passed too, so the {QH} is turned down and everybody gets a second "
            "chance."
        ),
    ),
    Lesson(
        title=N_("The second round"),
        deal=7,
        move="name C",
        task=N_(
            "Now you may call any other suit as trump, or pass again. Which is your best suit?"
        ),
        retry=N_("Look at your clubs: the right bower, the Ace and the King."),
        retries={"name C alone": _NOT_ALONE},
        praise=N_(
            "Clubs are trump. Had everybody passed again, the next player would have dealt new "
            "cards."
        ),
    ),
    Lesson(
        title=N_("A loner"),
        deal=8,
        move="order alone",
        task=N_(
            "With a very strong hand, call **alone**. Your partner sits out, and all five tricks "
            "score 4 instead of 2. With diamonds as trump, you hold the five highest cards."
        ),
        retry=N_("These cards win every trick without help. Go for 4 points."),
        praise=N_("That is a **loner**. Nobody can beat your cards, so your side will score 4."),
    ),
)

COURSE = Course(_LESSONS)
