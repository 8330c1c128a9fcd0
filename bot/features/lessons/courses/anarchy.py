"""The lessons of Anarchy."""

from bot.features.lessons.values import Course, Lesson
from bot.values.language import N_

_LESSONS = (
    Lesson(
        title=N_("Winning cards"),
        deal=1,
        move="play AH",
        task=N_(
            "Everybody plays any one card, all at once. Cards of the same suit go to the highest "
            "of them, and Aces are high. In this deal you score for hearts. Win some."
        ),
        retry=N_("A low card is easily beaten. Try your highest heart."),
        praise=N_("Three hearts, your own included, at 4 points each."),
    ),
    Lesson(
        title=N_("Odd cards"),
        deal=2,
        move="play AC",
        task=N_(
            "A card that nobody matches in suit is **odd**. The highest odd card wins all the odd "
            "cards. This time every card scores for you, and nobody else has clubs left."
        ),
        retry=N_("That is too low. Your club is high, and sure to be odd."),
        praise=N_(
            "Four suits, so all four cards were odd. If the highest odd cards tie, everybody keeps "
            "their own odd card."
        ),
    ),
    Lesson(
        title=N_("Losing cards"),
        deal=3,
        move="play 2S",
        task=N_(
            "This time you chose **Shorts**: the fewer cards you win, the more you score. Play the "
            "card that is least likely to win any."
        ),
        retry=N_("High cards tend to win. Try your lowest."),
        praise=N_(
            "You won nothing. Shorts pays 5 for each card by which you fall short of the 13 that "
            "you were dealt."
        ),
    ),
    Lesson(
        title=N_("Your bid"),
        deal=4,
        move="bid spades",
        task=N_(
            "Each deal starts with a secret **bid**: what you will score for. A suit pays 4 a "
            "card, a colour 2, any card 1. Bid the suit in which you will win most."
        ),
        retry=N_("Your high spades will win spades, and another bid pays more for those."),
        retries={
            "bid best": N_(
                "Close! That pays 3 a card of your most-won suit. Naming the suit pays 4."
            )
        },
        praise=N_(
            "Several players may make the same bid. Deals go on until somebody **quits**, which "
            "costs them 25 points. Then the highest total wins."
        ),
    ),
)

COURSE = Course(_LESSONS, author="David Parlett")
