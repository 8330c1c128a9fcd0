"""The lessons of Minimisère."""

from bot.features.lessons.values import Course, Lesson
from bot.values.language import N_

_NOT_FIVE = N_("That promises all five tricks, and these cards are better at losing.")

_LESSONS = (
    Lesson(
        title=N_("Losing a trick"),
        deal=1,
        move="play TH",
        task=N_(
            "Everybody plays a card, of the first card's suit if they can. The highest of that "
            "suit takes the **trick**. Taking none of the five tricks scores 5, so lose this one."
        ),
        retry=N_("Aces are high, so it would take the trick. Play lower."),
        retries={"bid five": _NOT_FIVE},
        praise=N_(
            "No trick so far. One trick would score only 1, and two only 2. The winner **leads**: "
            "they play first to the next trick."
        ),
    ),
    Lesson(
        title=N_("Throwing a card away"),
        deal=2,
        move="play AS",
        task=N_(
            "You have no diamonds, so you may play any card, and it cannot win: there is no trump. "
            "Throw away the card that is most likely to take a trick later."
        ),
        retry=N_("Allowed, but you hold a higher card, which is more dangerous."),
        retries={"bid five": _NOT_FIVE},
        praise=N_("The Ace is gone, and your other cards are low."),
    ),
    Lesson(
        title=N_("The Deuce"),
        deal=3,
        move="play 2C",
        task=N_(
            "You have two tricks, and three score 6. A Deuce is the lowest card, but a Deuce that "
            "is **led** always wins. Make sure of your third trick."
        ),
        retry=N_("A higher card could beat that. Try the Deuce."),
        praise=N_("Your Deuce beat even the Ace. So aim for no tricks, or else for three or four."),
    ),
    Lesson(
        title=N_("The Joker"),
        deal=4,
        move="play X",
        task=N_(
            "A Joker wins if it is led, and otherwise loses. You have three tricks. Four score 8, "
            "but five score nothing. Make sure of the fourth."
        ),
        retry=N_("If that loses, somebody else leads, and your Joker loses too."),
        praise=N_("Four tricks. Your {TD} will lose the last one, which leaves you 8 points."),
    ),
    Lesson(
        title=N_("All five tricks"),
        deal=5,
        move="bid five",
        task=N_(
            "All five tricks score 10, but only if you **bid five** before your first card. It is "
            "your lead, and each of your cards wins when led."
        ),
        retry=N_("Without the bid, five tricks score nothing. Bid first."),
        praise=N_(
            "These cards will score 10. A bidder who loses a trick scores nothing, and the others "
            "5 each. A game goes to 25."
        ),
    ),
)

COURSE = Course(_LESSONS, author="David Parlett")
